// The tuned search: one warp for each job, or for a share of its tails. Lanes stand in turn for
// the cells, for the tail masks, and for the tails that survive. search/solve/middle_filter.h has
// the arithmetic.
#include <bit>
#include <cmath>

#include "runtime/warp_queue.cuh"
#include "search/solve/top_search.h"
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

constexpr u32 kMasksPerLane = kTailMasks / kWarpWidth;
constexpr u32 kTailEntries = sizeof(FilterTables::tails) / sizeof(u32);

struct WarpMemory {
    CellAngle cells[kMaxFilterCells];
    alignas(16) u32 places[kMaxFilterCells];
    CellPair pairs[kMaxPairs];
    // All ones for a segment in which the pair does not hold. To OR and AND is one instruction.
    alignas(16) u32 waivers[kMaxPairs][kMostSegments];
    QueueSlots<u16> survivors;
};

// Lists the pairs worth testing, of which each lane brings one. Returns their number.
template <u32 kSegments>
__device__ u32 choosePairs(WarpMemory& memory, CellPair pair, u32 cellCount) {
    const bool holds = laneId() < cellCount && pair.segments != 0;
    const LaneMask shortOnes = vendor::ballot(holds && pair.isShort(cellCount));
    const LaneMask all = vendor::ballot(holds);
    const u32 slot = pair.isShort(cellCount) ? rankIn(shortOnes)
                                             : bitCount(shortOnes) + rankIn(all & ~shortOnes);
    if (holds && slot < kMaxPairs) {
        memory.pairs[slot] = pair;
        for (u32 segment = 0; segment < kSegments; ++segment)
            memory.waivers[slot][segment] = (pair.segments >> segment & 1U) - 1;
    }
    vendor::syncWarp();
    return std::min(bitCount(all), u32{kMaxPairs});
}

// This lane's tail masks, side by side.
template <u32 kSegments>
__device__ u64 filterTails(SlimeRule rule, const WarpMemory& memory, u32 pairCount,
                           const u32* tails) {
    u32 alive[kSegments][kMasksPerLane];
    for (auto& masks : alive)
        for (u32& mask : masks) mask = ~0U;
#pragma unroll 2
    for (u32 i = 0; i < pairCount; ++i) {
        const CellPair pair = memory.pairs[i];
        u32 allowed[kMasksPerLane];
        for (u32 k = 0; k < kMasksPerLane; ++k) {
            const u32 mask = laneId() + k * kWarpWidth;
            allowed[k] =
                vendor::rotate(tails[tailEntry(rule, pair, mask)], tailRotation(pair, mask));
        }
        UNROLL
        for (u32 segment = 0; segment < kSegments; ++segment)
            for (u32 k = 0; k < kMasksPerLane; ++k)
                alive[segment][k] &= allowed[k] | memory.waivers[i][segment];
    }
    u64 any = 0;
    for (const auto& masks : alive)
        for (u32 k = 0; k < kMasksPerLane; ++k) any |= u64{masks[k]} << (32 * k);
    return any;
}

struct Sharing {
    u32 segments;
    u32 warpsPerJobLog2;
    // The mask bits of a job's first warp.
    u64 firstBits;
};

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(4, "pruned-2"))
    searchJobs(Items items, Sharing sharing, PatternView givenPattern, DeviceList<Job> jobs,
               const FilterTables* __restrict__ tables, SearchTarget givenTarget,
               DeviceList<Hit> givenHits) {
    // So few tails survive that the head table is as well off in the L1 cache.
    __shared__ u32 tails[kTailEntries];
    __shared__ WarpMemory blockMemory[kBlockWarps];
    static_assert(sizeof(tails) + sizeof(blockMemory) <= sharedBytesOf("pruned-2"));
    const u64 first = (items.begin << sharing.warpsPerJobLog2) + blockIdx.x;
    const u64 shares = items.endWithin(jobs.size()) << sharing.warpsPerJobLog2;
    if (first >= shares) return;
    copyToShared(tails, tables->tails.data(), kTailEntries);
    const PatternView& pattern = spareRegisters(givenPattern);
    const SearchTarget& target = spareRegisters(givenTarget);
    const DeviceList<Hit>& hits = spareRegisters(givenHits);

    const u32 warp = uniformWarpInBlock();
    WarpMemory& memory = blockMemory[warp];
    const u32 cellCount = pattern.filterCount();
    for (u64 i = first + u64{warp} * gridDim.x; i < shares; i += warpStride()) {
        const Job job = jobs.items[i >> sharing.warpsPerJobLog2];
        const Placement placed{pattern, job.at};
        const CellAngle cell = cellAngle(placed, job.root, laneId());
        const u32 place = placeOf(cell, laneId() < cellCount ? laneId() : 0);
        vendor::syncWarp();
        if (laneId() < kMaxFilterCells) {
            memory.cells[laneId()] = cell;
            memory.places[laneId()] = place;
        }
        vendor::syncWarp();
        const CellAngle next = memory.cells[nextOnCircle(memory.places, cellCount, place)];
        const u64 alive = withSegments(sharing.segments, [&](auto segments) {
            const CellPair pair = pairUp<segments()>(pattern.rule, cell, next);
            return filterTails<segments()>(pattern.rule, memory,
                                           choosePairs<segments()>(memory, pair, cellCount), tails);
        });
        if (!anyLane(alive != 0)) continue;

        TopSearch tops(placed, job, target, hits);
        WarpQueue survivors(memory.survivors, [&](u16 tail, bool valid) {
            if (valid) searchHeads(pattern, memory.cells, tail, *tables, target.arc, tops);
        });
        const u32 share = u32(i) & ((1U << sharing.warpsPerJobLog2) - 1);
        survivors.addEach(alive & sharing.firstBits << share, [&](u32 bit) {
            return u16(tailAt(laneId() + bit / 32 * kWarpWidth, bit % 32));
        });
        survivors.drain();
        tops.finish();
    }
}

// Fitted to times on an H100. With fewer slime cells, more middles pass the filters.
double secondsPerJob(const PatternView& pattern, const Kernel& kernel) {
    const double least = hasTailFilter(pattern.rule) ? 2.5e-7 : 2e-6;
    return std::max(least * kernel.warpsPerItem,
                    2.5e-7 * std::pow(1.65, 16 - double(pattern.slimeCount)));
}

// A list that has had to grow is taken to be full.
u64 likelyMostJobs(const BatchRun& run) {
    const u64 capacity = run.jobs().capacity;
    return capacity > run.gpu.firstCapacity ? capacity : std::min(capacity, run.likelyMostRoots());
}

}  // namespace

void searchPruned(const BatchRun& run) {
    const Kernel& kernel = *run.pipeline.search;
    const Sharing sharing{kernel.segments, u32(std::countr_zero(kernel.warpsPerItem)),
                          ~u64{0} / ((u64{1} << kernel.warpsPerItem) - 1)};
    inShortLaunches(run.gpu.facts, likelyMostJobs(run), secondsPerJob(run.pattern, kernel),
                    [&](Items items) {
                        run.gpu.launch<searchJobs>(items, sharing, run.pattern, run.jobs(),
                                                   run.filterTables, run.target, run.hits());
                    });
}

}  // namespace slime::gpu
