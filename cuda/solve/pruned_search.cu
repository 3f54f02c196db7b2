// The tuned search: one warp for each job, or for a share of its tails. Lanes stand in turn for
// the cells, for the tail masks, and for the tails that survive.
#include <bit>
#include <cmath>

#include "runtime/warp_queue.cuh"
#include "search/solve/top_search.h"
#include "solve/stages.cuh"
#include "solve/tail_filters.cuh"

namespace slime::gpu {
namespace {

constexpr u32 kTailEntries = sizeof(FilterTables::tails) / sizeof(u32);

template <class Filter>
struct SearchMemory {
    struct OfWarp {
        CellAngle cells[kMaxFilterCells];
        alignas(16) u32 places[kMaxFilterCells];
        typename Filter::Memory filter;
        QueueSlots<u16> survivors;
    };

    // So few tails survive that the head table is as well off in the L1 cache.
    u32 tails[kTailEntries];
    OfWarp warps[kBlockWarps];
};

struct Sharing {
    Items jobs;
    u32 warpsPerJobLog2;
    // The mask bits of a job's first warp.
    u64 firstBits;
};

template <class Filter>
__device__ void searchEachJob(Filter filter, SearchMemory<Filter>& blockMemory, Sharing sharing,
                              const PatternView& givenPattern, DeviceList<Job> jobs,
                              const FilterTables* __restrict__ tables,
                              const SearchTarget& givenTarget, const DeviceList<Hit>& givenHits) {
    const u64 first = (sharing.jobs.begin << sharing.warpsPerJobLog2) + blockIdx.x;
    const u64 shares = sharing.jobs.endWithin(jobs.size()) << sharing.warpsPerJobLog2;
    if (first >= shares) return;
    copyToShared(blockMemory.tails, tables->tails.data(), kTailEntries);
    const PatternView& pattern = spareRegisters(givenPattern);
    const SearchTarget& target = spareRegisters(givenTarget);
    const DeviceList<Hit>& hits = spareRegisters(givenHits);

    const u32 warp = uniformWarpInBlock();
    auto& memory = blockMemory.warps[warp];
    const u32 cellCount = std::min(pattern.slimeCount, u32{Filter::kMostCells});
    for (u64 i = first + u64{warp} * gridDim.x; i < shares; i += warpStride()) {
        const Job job = jobs.items[i >> sharing.warpsPerJobLog2];
        const Placement placed{pattern, job.at};
        const CellAngle cell = cellAngle(placed, job.root, laneId());
        const u32 place = laneId() < cellCount ? placeOf(cell, laneId()) : 0;
        vendor::syncWarp();
        if (laneId() < kMaxFilterCells) {
            memory.cells[laneId()] = cell;
            memory.places[laneId()] = place;
        }
        vendor::syncWarp();
        const CellAngle next = memory.cells[nextOnCircle(memory.places, Filter::kMostCells, place)];
        const u64 alive =
            filter.run(pattern.rule, cell, next, cellCount, blockMemory.tails, memory.filter);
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

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(4, "pruned-2"))
    searchJobs(SegmentFilter filter, Sharing sharing, PatternView pattern, DeviceList<Job> jobs,
               const FilterTables* __restrict__ tables, SearchTarget target, DeviceList<Hit> hits) {
    __shared__ SearchMemory<SegmentFilter> memory;
    static_assert(sizeof(memory) <= sharedBytesOf("pruned-2"));
    searchEachJob(filter, memory, sharing, pattern, jobs, tables, target, hits);
}

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(6, "pruned-slide"))
    slideOverJobs(Sharing sharing, PatternView pattern, DeviceList<Job> jobs,
                  const FilterTables* __restrict__ tables, SearchTarget target,
                  DeviceList<Hit> hits) {
    __shared__ SearchMemory<SlideFilter> memory;
    static_assert(sizeof(memory) <= sharedBytesOf("pruned-slide"));
    searchEachJob(SlideFilter(), memory, sharing, pattern, jobs, tables, target, hits);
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
    const auto launch = [&](Items items) {
        const Sharing sharing{items, u32(std::countr_zero(kernel.warpsPerItem)),
                              ~u64{0} / ((u64{1} << kernel.warpsPerItem) - 1)};
        if (kernel.segments == 0)
            return run.gpu.launch<slideOverJobs>(sharing, run.pattern, run.jobs(), run.filterTables,
                                                 run.target, run.hits());
        run.gpu.launch<searchJobs>(SegmentFilter{kernel.segments}, sharing, run.pattern, run.jobs(),
                                   run.filterTables, run.target, run.hits());
    };
    inShortLaunches(run.gpu.facts, likelyMostJobs(run), secondsPerJob(run.pattern, kernel), launch);
}

}  // namespace slime::gpu
