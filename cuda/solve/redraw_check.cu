// The tuned redraw route on the GPU. search/solve/redraw_route.h has the arithmetic.
#include "search/solve/redraw_route.h"
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

// A root is shared among as many threads as the average class has members.
__global__ void checkOddRootsOfClasses(PatternView pattern, Classes classes,
                                       DeviceList<FoundRoot> roots, SearchTarget target,
                                       DeviceList<Hit> hits, u64* checks) {
    const u64 rootCount = roots.size();
    const u64 shares = divideRoundingUp(classes.positionCount, *classes.count);
    u32 made = 0;
    for (u64 i = firstThreadItem(); i < rootCount * shares; i += threadStride()) {
        const FoundRoot found = roots.items[i / shares];
        if (found.oddCell >= kNoOddCell) continue;
        const u64 end = classes.starts[found.owner + 1];
        for (u64 member = classes.starts[found.owner] + i % shares; member < end;
             member += shares) {
            const u32 index = classes.members[member];
            const Placement placed{pattern, classes.positions[index]};
            checkOddRoot(placed, {placed.at, index, found.root}, found.oddCell, target, hits);
            ++made;
        }
    }
    warpAdd(checks, made);
}

// Calls step(job, cell) with one thread for each pair. Carrying the two indices avoids a division.
template <class Step>
__device__ void forEachJobAndCell(DeviceList<Job> jobs, u32 cellCount, Step step) {
    const u64 jobCount = jobs.size();
    const u32 jobStep = u32(threadStride()) / cellCount;
    const u32 cellStep = u32(threadStride()) % cellCount;
    u64 job = u32(firstThreadItem()) / cellCount;
    u32 cell = u32(firstThreadItem()) % cellCount;
    while (job < jobCount) {
        step(jobs.items[job], cell);
        job += jobStep + (cell + cellStep >= cellCount ? 1 : 0);
        cell += cell + cellStep >= cellCount ? cellStep - cellCount : cellStep;
    }
}

__global__ void checkJobs(PatternView pattern, DeviceList<Job> jobs, SearchTarget target,
                          DeviceList<Hit> hits, u64* checks) {
    forEachJobAndCell(jobs, pattern.slimeCount, [&](Job job, u32 cell) {
        checkTrueRoot(Placement{pattern, job.at}, job, cell, target, hits);
    });
    if (firstThreadItem() == 0) vendor::fetchAdd(checks, jobs.size());
}

__global__ void discountJobs(PatternView pattern, DeviceList<Job> jobs, SearchTarget target,
                             DeviceList<Hit> hits) {
    forEachJobAndCell(jobs, pattern.cellCount, [&](Job job, u32 cell) {
        discountLost(Placement{pattern, job.at}, job, cell, target, hits);
    });
}

}  // namespace

void checkOddRoots(const BatchRun& run, const Classes& classes) {
    run.gpu.launch<checkOddRootsOfClasses>(run.pattern, classes, run.roots(), run.target,
                                           run.hits(), &run.tallies()->redrawChecks);
}

void checkTrueRoots(const BatchRun& run) {
    run.gpu.launch<checkJobs>(run.pattern, run.jobs(), run.target, run.hits(),
                              &run.tallies()->redrawChecks);
}

void discountLostSeeds(const BatchRun& run) {
    run.gpu.launch<discountJobs>(run.pattern, run.jobs(), run.target, run.hits());
}

}  // namespace slime::gpu
