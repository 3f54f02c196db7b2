// The tuned search: one warp for each job, or for a share of its segments. Lanes stand in turn for
// the cells, for the tail masks, and for the tails that survive. search/solve/middle_filter.h has
// the arithmetic.
#include <bit>

#include "runtime/warp_queue.cuh"
#include "search/solve/top_search.h"
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

constexpr u32 kMasksPerLane = kTailMasks / kWarpWidth;
constexpr u32 kTailEntries = sizeof(FilterTables::tails) / sizeof(u32);

struct WarpMemory {
    CellAngle cells[kMaxFilterCells];
    CellPair pairs[kMaxPairs];
    // Surviving tails, each added to its segment's start.
    QueueSlots<u16> survivors;
};

// Pairs each steady cell with the first one of its quadrant. Returns the number of pairs.
__device__ u32 pairCells(SlimeRule rule, WarpMemory& memory, CellAngle cell, u32 cellCount,
                         Segment segment) {
    const bool steady = laneId() < cellCount && segment.isSteady(cell);
    const u32 quadrant = segment.quadrant(cell);
    const LaneMask odd = vendor::ballot((quadrant & 1) != 0);
    const LaneMask upper = vendor::ballot((quadrant & 2) != 0);
    const LaneMask fellows = vendor::ballot(steady) & ((quadrant & 1) != 0 ? odd : ~odd) &
                             ((quadrant & 2) != 0 ? upper : ~upper);
    const bool paired = steady && rankIn(fellows) != 0;
    const LaneMask pairedLanes = vendor::ballot(paired);
    const u32 slot = rankIn(pairedLanes);
    vendor::syncWarp();
    if (paired && slot < kMaxPairs)
        memory.pairs[slot] = pairUp(rule, segment, memory.cells[lowestBit(fellows)], cell);
    vendor::syncWarp();
    return std::min(bitCount(pairedLanes), u32{kMaxPairs});
}

// This lane's tail masks, side by side.
__device__ u64 filterTails(SlimeRule rule, const WarpMemory& memory, u32 pairCount,
                           const u32* tails) {
    u32 alive[kMasksPerLane];
    for (u32& mask : alive) mask = ~0U;
#pragma unroll 2
    for (u32 i = 0; i < pairCount; ++i) {
        const CellPair pair = memory.pairs[i];
        for (u32 k = 0; k < kMasksPerLane; ++k) {
            const u32 mask = laneId() + k * kWarpWidth;
            alive[k] &= rotateRight(tails[tailEntry(rule, pair, mask)], tailRotation(pair, mask));
        }
    }
    u64 all = 0;
    for (u32 k = 0; k < kMasksPerLane; ++k) all |= u64{alive[k]} << (32 * k);
    return all;
}

template <class TopSearch>
__device__ void finishTail(const WarpMemory& memory, u32 survivor, u32 segmentLength,
                           const PatternView& pattern, const FilterTables& tables, u32 arc,
                           TopSearch& tops) {
    const u32 tail = survivor % kTailCount;
    const Segment segment{survivor - tail, segmentLength};
    u64 heads =
        filterHeads(pattern.rule, memory.cells, pattern.filterCount(), tail, segment, tables);
    for (; heads != 0; heads &= heads - 1) {
        const u32 middle = middleAt(tail, lowestBit(heads));
        tops.take(middle, fitArc(pattern.rule, memory.cells, pattern.filterCount(), middle, arc),
                  pattern.filterCount());
    }
}

struct Sharing {
    u32 segmentLength;
    u32 warpsPerJobLog2;
};

__global__ void __launch_bounds__(kBlockThreads, blocksThatFit(4, "pruned-2"))
    searchJobs(Sharing sharing, PatternView pattern, DeviceList<Job> jobs,
               const FilterTables* __restrict__ tables, SearchTarget target, DeviceList<Hit> hits) {
    // So few tails survive that the head table is as well off in the L1 cache.
    __shared__ u32 tails[kTailEntries];
    __shared__ WarpMemory blockMemory[kBlockWarps];
    static_assert(sizeof(tails) + sizeof(blockMemory) <= sharedBytesOf("pruned-2"));
    const u64 shares = jobs.size() << sharing.warpsPerJobLog2;
    if (blockIdx.x >= shares) return;
    copyToShared(tails, tables->tails.data(), kTailEntries);

    WarpMemory& memory = blockMemory[warpInBlock()];
    const u32 length = sharing.segmentLength;
    const u32 shareLength = kQuadrantLength >> sharing.warpsPerJobLog2;
    for (u64 i = firstWarpItem(); i < shares; i += warpStride()) {
        const Job job = jobs.items[i >> sharing.warpsPerJobLog2];
        const Placement placed{pattern, job.at};
        const CellAngle cell = cellAngle(placed, job.root, laneId());
        vendor::syncWarp();
        if (laneId() < kMaxFilterCells) memory.cells[laneId()] = cell;

        TopSearch tops(placed, job, target, hits);
        WarpQueue survivors(memory.survivors, [&](u16 survivor, bool valid) {
            if (valid) finishTail(memory, survivor, length, pattern, *tables, target.arc, tops);
        });
        const u32 first = u32(i) * shareLength % kQuadrantLength;
        for (u32 begin = first; begin < first + shareLength; begin += length) {
            const u32 pairCount =
                pairCells(pattern.rule, memory, cell, pattern.filterCount(), {begin, length});
            survivors.addEach(filterTails(pattern.rule, memory, pairCount, tails), [&](u32 bit) {
                return u16(begin + tailAt(laneId() + bit / 32 * kWarpWidth, bit % 32));
            });
        }
        survivors.drain();
        tops.finish();
    }
}

}  // namespace

void searchPruned(const BatchRun& run) {
    const Kernel& kernel = *run.pipeline.search;
    const Sharing sharing{kQuadrantLength / kernel.segments,
                          u32(std::countr_zero(kernel.warpsPerItem))};
    run.gpu.launch<searchJobs>(sharing, run.pattern, run.jobs(), run.filterTables, run.target,
                               run.hits());
}

}  // namespace slime::gpu
