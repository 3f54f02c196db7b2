// Sweeps that share their work between copies.
#include "farm/sweeper.cuh"

namespace slime::gpu {
namespace {

class CopyCounter {
public:
    static constexpr u32 kWords = kCountWords;
    using Columns = std::array<ColumnParts, kSquareSide>;
    using Counts = std::array<u32, 2 * kWords>;

    __device__ static Sweep arranged(Sweep sweep) { return sweep; }

    __device__ CopyCounter(SlimeRule /*rule*/, u64 seed, i32 z) {
        for (u32 row = 0; row < kSquareSide; ++row)
            rows_[row] = shiftedTerm(seed + termZ(addWrapping(z, i32(row))));
    }

    __device__ static void prepare(SlimeRule /*rule*/, Columns& columns, i32 x,
                                   const Sweep& /*sweep*/) {
        const u32 column = threadIdx.x / ColumnParts::kWords;
        const u32 word = threadIdx.x % ColumnParts::kWords;
        if (column < kSquareSide)
            columns[column].words[word] = ColumnParts::wordOf(addWrapping(x, i32(column)), word);
    }

    // The world is 28.6 tiles wide.
    __device__ Counts count(SlimeRule rule, const Columns& columns, const Sweep& sweep) const {
        if (sweep.pairs() > 14) return countPairs<kCopyPairs>(rule, columns);
        if (sweep.pairs() > 8) return countPairs<14>(rule, columns);
        if (sweep.pairs() > 4) return countPairs<8>(rule, columns);
        return sweep.pairs() > 2 ? countPairs<4>(rule, columns) : countPairs<2>(rule, columns);
    }

private:
    // Five instructions for each even chunk. This is nearly all of the time.
    template <u32 kPairs>
    __device__ Counts countPairs(SlimeRule rule, const Columns& columns) const {
        Counts counts{};
#pragma unroll
        for (u32 i = 0; i < kSquareSide; ++i) {
            const ColumnParts column = columns[i];
            std::array<ChunkCopies, kSquareSide> chunks;
            for (u32 row = 0; row < kSquareSide; ++row)
                chunks[row] = ChunkCopies::of(rule, column, rows_[row]);
#pragma unroll
            for (u32 pair = 0; pair < kPairs; ++pair) {
                for (const ChunkCopies& chunk : chunks) {
                    const u32 angle = chunk.angleOf(
                        rule, vendor::addHalf(column.words[pair], chunk.selector, chunk.high));
                    vendor::addIfAtMost(counts[pair], chunk.selector, angle, kSlimeArc);
                }
            }
        }
        return counts;
    }

    std::array<u64, kSquareSide> rows_;
};

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(2, "copy-farm"))
    sweepCopies(Sweeps sweeps) {
    __shared__ SweepMemory<CopyCounter> memory;
    static_assert(sizeof(memory) + sizeof(sweeps) <= sharedBytesOf("copy-farm"));
    takeSweeps(sweeps, memory);
}

}  // namespace

void searchCopies(Gpu& gpu, const Farm& farm, SquareBound bound, const SiteStore& store) {
    gpu.launch<sweepCopies>(sweepsOf(gpu, farm, SweepGrid::of(farm.scan.area), bound, store));
}

}  // namespace slime::gpu
