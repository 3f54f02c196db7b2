// The root sieve by columns and then by rows. A block takes one class, and holds all its roots in
// registers. search/solve/cell_grid.h has the arithmetic.
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

// A warp takes one run of words, in which its lanes lie side by side.
constexpr u32 kWarpWords = RootSieve::kWords / kBlockWarps;
constexpr u32 kLaneWords = kWarpWords / kWarpWidth;
static_assert(kWarpWords <= RootSieve::kLongestRun);
static_assert(kLaneWords == 32, "one bit of a word stands for each");

using LaneWords = u32[kLaneWords];

// After so many cells, nearly all words are empty, and each lane goes on with its others alone.
constexpr u32 kDenseCells = 20;

using Shifts = std::array<u32, CellGrid::kLongestSide>;

__device__ u32 wordNumber(u32 k) { return warpInBlock() * kWarpWords + k * kWarpWidth + laneId(); }

// ANDs with copies of a set. One instruction takes two of them.
template <u32 kCopies>
__device__ void intersectWith(LaneWords& alive, const u32* words, const u32* shifts) {
    UNROLL
    for (u32 k = 0; k < kLaneWords; ++k) {
        for (u32 copy = 0; copy < kCopies; ++copy) {
            const u32 root = warpInBlock() * kWarpWords + shifts[copy];
            const u32* from = words + (RootSieve::indexOf(root) + laneId());
            alive[k] &= vendor::rotate(from[k * kWarpWidth], root / RootSieve::kWords);
        }
        // Or the compiler loads more words ahead than it has registers for.
        if (kCopies > 1 && k % 8 == 7) vendor::syncWarp();
    }
}

// A bit for each word that is not empty.
__device__ u32 occupiedWords(const LaneWords& alive) {
    std::array<u32, 2> empty{};
    UNROLL
    for (u32 k = 0; k < kLaneWords; ++k)
        vendor::addIfAtMost(empty[k / 16], 1U << k % 16, alive[k], 0);
    return ~(empty[0] | empty[1] << 16);
}

// `alive` is the set itself, for which the first shift is 0.
__device__ void intersectShifted(LaneWords& alive, const u32* words, const Shifts& shifts,
                                 u32 count) {
    UNROLL
    for (u32 i = 1; i < CellGrid::kLongestSide; i += 2)
        if (i + 1 < count)
            intersectWith<2>(alive, words, &shifts[i]);
        else if (i < count)
            intersectWith<1>(alive, words, &shifts[i]);
}

// Makes the block's words a set, in the sieve's layout.
__device__ void shareWords(const LaneWords& alive, u32* words) {
    __syncthreads();
    UNROLL
    for (u32 k = 0; k < kLaneWords; ++k) words[wordNumber(k)] = alive[k];
    if (warpInBlock() == 0) {
        UNROLL
        for (u32 k = 0; k < kLaneWords; ++k)
            words[RootSieve::kWords + wordNumber(k)] = vendor::rotate(alive[k], 1);
    }
    __syncthreads();
}

// `occupied` has a bit for each of this lane's words that may have a root.
template <class WordAt>
__device__ void listGridRoots(u32 occupied, WordAt wordAt, u32 firstShift, u32 owner,
                              DeviceList<FoundRoot> roots) {
    u32 count = 0;
    for (u32 left = occupied; left != 0; left &= left - 1) {
        const u32 bits = wordAt(wordNumber(lowestBit(left)));
        if (bits == 0)
            occupied &= ~(left & (0 - left));
        else
            count += bitCount(bits);
    }
    if (!anyLane(count != 0)) return;
    u64 slot = warpFetchAdd(roots.count, count);
    for (; occupied != 0; occupied &= occupied - 1) {
        const u32 word = wordNumber(lowestBit(occupied));
        for (u32 bits = wordAt(word); bits != 0; bits &= bits - 1)
            roots.store(slot++,
                        {owner, rootOf(RootSieve::rootAt(word, lowestBit(bits)) - firstShift), 0});
    }
}

// From the first lanes, which each bring one.
__device__ Shifts gatherShifts(u32 shift) {
    Shifts shifts{};
    for (u32 i = 1; i < shifts.size(); ++i) shifts[i] = vendor::shuffle(shift, i);
    return shifts;
}

struct GridBatch {
    PatternView pattern;
    u32 denseRows;
    Classes classes;
    const RootSieve* sieve;
    DeviceList<FoundRoot> roots;
};

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(4, "grid-roots"))
    sieveGrids(Items owners, CellGrid givenGrid, GridBatch given) {
    __shared__ u32 rowSet[RootSieve::kWords + kWarpWords];
    static_assert(sizeof(rowSet) + sizeof(givenGrid) + sizeof(given) <=
                  sharedBytesOf("grid-roots"));
    const CellGrid& grid = keepInShared(givenGrid);
    const GridBatch& batch = spareRegisters(given);
    const u32 otherCells = grid.isWhole ? 0 : batch.pattern.filterCount();
    const u32 side = std::min(laneId(), CellGrid::kLongestSide - 1);
    const auto end = u32(owners.endWithin(batch.classes.count()));
    for (u32 owner = u32(owners.begin) + blockIdx.x; owner < end; owner += gridDim.x) {
        const Placement placed{batch.pattern, batch.classes.entry(owner).representative};
        LaneWords alive;
        UNROLL
        for (u32 k = 0; k < kLaneWords; ++k) alive[k] = batch.sieve->words[wordNumber(k)];
        intersectShifted(alive, batch.sieve->words.data(),
                         gatherShifts(grid.columnShift(placed.at, side)), grid.width);
        shareWords(alive, rowSet);
        const Shifts rowShifts =
            gatherShifts(side < grid.height ? grid.rowShift(placed.at, side) : 0);
        intersectShifted(alive, rowSet, rowShifts, batch.denseRows);

        const u32 firstShift = grid.firstShift(placed);
        const auto wordAt = [&](u32 word) {
            u32 bits = ~0U;
            for (const u32 shift : rowShifts) bits &= RootSieve::wordIn(rowSet, word + shift);
            for (u32 cell = 0; cell < otherCells && bits != 0; ++cell)
                bits &= batch.sieve->wordFrom(word - firstShift + sieveShift(placed, cell));
            return bits;
        };
        listGridRoots(occupiedWords(alive), wordAt, firstShift, owner, batch.roots);
    }
}

}  // namespace

void sieveByGrid(const BatchRun& run, const Classes& classes, Items owners) {
    const u32 denseRows =
        std::min(run.grid.height, u32(divideRoundingUp(kDenseCells, run.grid.width)));
    run.gpu.launchFor<sieveGrids>(
        u64{classes.positionCount} * kBlockThreads, owners, run.grid,
        GridBatch{run.pattern, denseRows, classes, run.sieve, run.roots()});
}

}  // namespace slime::gpu
