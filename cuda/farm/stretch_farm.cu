// Sweeps for an area with too few copies to share work between. Stretches that lie side by side
// fill the bytes of its counts. search/scan/halved_terms.h has the arithmetic.
#include "farm/sweeper.cuh"
#include "search/scan/halved_terms.h"

namespace slime::gpu {
namespace {

class StretchCounter {
public:
    static constexpr u32 kWords = 2;
    static constexpr u32 kStretches = 4 * kWords;
    struct alignas(16) SquareColumns : std::array<u32, kSquareSide> {};
    struct Columns {
        std::array<SquareColumns, kStretches> terms;
        // For even and odd columns. In a register of the whole warp, they would cost an add.
        std::array<u64, 2> lowestStates;
    };
    using Counts = std::array<u32, 2 * kWords>;

    __device__ static Sweep arranged(Sweep sweep) { return sweep.inStretches(kStretches); }

    __device__ StretchCounter(SlimeRule rule, u64 seed, i32 z) : seed_(seed) {
        for (u32 row = 0; row < kSquareSide; ++row)
            rows_[row] = HalvedRow::of(rule, seed, addWrapping(z, i32(row)));
    }

    __device__ void prepare(SlimeRule rule, Columns& columns, i32 x, const Sweep& sweep) const {
        const u32 stretch = threadIdx.x / kSquareSide;
        const u32 column = threadIdx.x % kSquareSide;
        if (stretch >= kStretches) return;
        x = addWrapping(x, i32(stretch * sweep.pitch + column));
        columns.terms[stretch][column] = halvedTermX(seed_, x);
        if (threadIdx.x < 2) columns.lowestStates[column] = stateOfLowestBit(rule, seed_, x);
    }

    // Nine instructions for each chunk. This is nearly all of the time.
    __device__ Counts count(SlimeRule rule, const Columns& columns, const Sweep& /*sweep*/) const {
        Counts counts{};
        UNROLL
        for (u32 stretch = 0; stretch < kStretches; ++stretch) {
            const SquareColumns square = columns.terms[stretch];
            UNROLL
            for (u32 column = 0; column < kSquareSide; ++column) {
                for (const HalvedRow& row : rows_) {
                    u32 sum = row.low;
                    const u32 angle =
                        vendor::addAndPick(sum, square[column], row.angle, row.angleWithCarry);
                    vendor::addIfAtLeast(
                        counts[stretch / 2], 1U << 8 * (stretch % 2),
                        markOf(angleOfSum(rule, sum, angle, columns.lowestStates[column % 2])),
                        kLeastSlimeMark);
                }
            }
        }
        return counts;
    }

private:
    u64 seed_;
    std::array<HalvedRow, kSquareSide> rows_;
};

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(2, "stretch-farm"))
    sweepStretches(Sweeps sweeps) {
    __shared__ SweepMemory<StretchCounter> memory;
    static_assert(sizeof(memory) + sizeof(sweeps) <= sharedBytesOf("stretch-farm"));
    takeSweeps(sweeps, memory);
}

}  // namespace

// Every stretch counts 16 columns beyond its sites. Wider sweeps waste less, but a small area would
// have too few of them to fill a GPU.
void searchStretches(Gpu& gpu, const Farm& farm, SquareBound bound, const SiteStore& store) {
    const ScanArea& area = farm.scan.area;
    const u32 columns = kSweepColumns * (area.columns > 32 * kSweepColumns ? 2 : 1);
    gpu.launch<sweepStretches>(sweepsOf(gpu, farm, SweepGrid::of(area, 1, columns), bound, store));
}

}  // namespace slime::gpu
