// The root sieve by columns and then by rows. A block takes one class, and holds all its roots in
// registers. search/solve/cell_grid.h has the arithmetic.
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

// A warp takes whole runs of words, in which its lanes lie side by side.
constexpr u32 kGridRunWords = RootSieve::kLongestRun;
constexpr u32 kRunsPerWarp = RootSieve::kWords / kGridRunWords / kBlockWarps;
constexpr u32 kLaneWordsPerRun = kGridRunWords / kWarpWidth;
constexpr u32 kLaneWords = kRunsPerWarp * kLaneWordsPerRun;
static_assert(kLaneWords == 32, "one bit of a word stands for each");

using LaneWords = u32[kLaneWords];

struct GridMemory {
    u32 words[RootSieve::kWords + kGridRunWords];
    u32 columnShifts[CellGrid::kLongestSide];
    u32 rowShifts[CellGrid::kLongestSide];
};

__device__ u32 wordNumber(u32 k) {
    return warpInBlock() * kRunsPerWarp * kGridRunWords + k * kWarpWidth + laneId();
}

__device__ bool anyInRun(const LaneWords& alive, u32 run) {
    u32 any = 0;
    for (u32 k = 0; k < kLaneWordsPerRun; ++k) any |= alive[run * kLaneWordsPerRun + k];
    return anyLane(any != 0);
}

// ANDs the block's set with copies of itself. The first shift is 0. From the copy `firstSparse` on,
// so many runs are empty that it pays to ask.
__device__ void intersectShifted(LaneWords& alive, u32* words, const u32* shifts, u32 count,
                                 u32 firstSparse) {
    UNROLL
    for (u32 k = 0; k < kLaneWords; ++k) words[wordNumber(k)] = alive[k];
    if (warpInBlock() == 0) {
        UNROLL
        for (u32 k = 0; k < kLaneWordsPerRun; ++k)
            words[RootSieve::kWords + wordNumber(k)] = vendor::rotate(alive[k], 1);
    }
    __syncthreads();
    for (u32 i = 1; i < count; ++i) {
        const u32 first = wordNumber(0) - laneId() + shifts[i];
        UNROLL
        for (u32 run = 0; run < kRunsPerWarp; ++run) {
            if (i >= firstSparse && !anyInRun(alive, run)) continue;
            const u32 root = first + run * kGridRunWords;
            const u32* from = words + RootSieve::indexOf(root) + laneId();
            UNROLL
            for (u32 k = 0; k < kLaneWordsPerRun; ++k)
                alive[run * kLaneWordsPerRun + k] &=
                    vendor::rotate(from[k * kWarpWidth], RootSieve::rotationOf(root));
        }
    }
    __syncthreads();
}

// `words` is free by now, and lets a lane pick among its own by number.
__device__ void listGridRoots(const LaneWords& alive, u32* words, const CellGrid& grid,
                              const Placement& placed, const RootSieve& sieve, u32 owner,
                              DeviceList<FoundRoot> roots) {
    u32 occupied = 0;
    UNROLL
    for (u32 k = 0; k < kLaneWords; ++k) {
        if (alive[k] == 0) continue;
        words[wordNumber(k)] = alive[k];
        occupied |= 1U << k;
    }
    const u32 firstShift = grid.firstShift(placed);
    const u32 otherCells = grid.isWhole ? 0 : placed.pattern.filterCount();
    u32 count = 0;
    for (u32 left = occupied; left != 0; left &= left - 1) {
        const u32 word = wordNumber(lowestBit(left));
        for (u32 cell = 0; cell < otherCells && words[word] != 0; ++cell)
            words[word] &= sieve.wordFrom(word - firstShift + sieveShift(placed, cell));
        count += bitCount(words[word]);
    }
    u64 slot = warpFetchAdd(roots.count, count);
    for (; occupied != 0; occupied &= occupied - 1) {
        const u32 word = wordNumber(lowestBit(occupied));
        for (u32 bits = words[word]; bits != 0; bits &= bits - 1)
            roots.store(slot++,
                        {owner, rootOf(RootSieve::rootAt(word, lowestBit(bits)) - firstShift), 0});
    }
}

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(4, "grid-roots"))
    sieveGrids(Items owners, PatternView pattern, CellGrid givenGrid, Classes classes,
               const RootSieve* __restrict__ sieve, DeviceList<FoundRoot> roots) {
    __shared__ GridMemory memory;
    static_assert(sizeof(memory) + sizeof(givenGrid) <= sharedBytesOf("grid-roots"));
    const CellGrid& grid = keepInShared(givenGrid);
    const auto end = u32(owners.endWithin(classes.count()));
    for (u32 owner = u32(owners.begin) + blockIdx.x; owner < end; owner += gridDim.x) {
        const Position at = classes.entry(owner).representative;
        LaneWords alive;
        UNROLL
        for (u32 k = 0; k < kLaneWords; ++k) alive[k] = sieve->words[wordNumber(k)];
        if (threadIdx.x < CellGrid::kLongestSide) {
            memory.columnShifts[threadIdx.x] = grid.columnShift(at, threadIdx.x);
            memory.rowShifts[threadIdx.x] = grid.rowShift(at, threadIdx.x);
        }
        intersectShifted(alive, memory.words, memory.columnShifts, grid.width,
                         CellGrid::kLongestSide);
        intersectShifted(alive, memory.words, memory.rowShifts, grid.height, 3);
        u32 any = 0;
        for (const u32 word : alive) any |= word;
        if (anyLane(any != 0))
            listGridRoots(alive, memory.words, grid, {pattern, at}, *sieve, owner, roots);
    }
}

}  // namespace

void sieveByGrid(const BatchRun& run, const Classes& classes, Items owners) {
    run.gpu.launchFor<sieveGrids>(u64{classes.positionCount} * kBlockThreads, owners, run.pattern,
                                  run.grid, classes, run.sieve, run.roots());
}

}  // namespace slime::gpu
