// Mode 0 on the GPU: a block takes one position or job, and its threads try everything.
#include <algorithm>

#include "search/solve/plain_steps.h"
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

__device__ TabulatedPlacement tabulate(const Placement& placed) {
    __shared__ u64 terms[kMaxCells];
    static_assert(sizeof(terms) <= sharedBytesOf("plain-roots"));
    __syncthreads();
    for (u32 cell = threadIdx.x; cell < placed.pattern.cellCount; cell += kBlockThreads)
        terms[cell] = placed.term(cell);
    __syncthreads();
    return {placed.pattern, terms};
}

KERNEL void tryEveryRoot(Items items, PatternView pattern, Classes classes, KeyRange keys,
                         DeviceList<FoundRoot> roots) {
    const u64 end = items.endWithin(classes.count());
    for (u64 owner = items.begin + blockIdx.x; owner < end; owner += gridDim.x) {
        const TabulatedPlacement placed =
            tabulate({pattern, classes.entry(u32(owner)).representative});
        for (u32 root = threadIdx.x; root < kRootCount; root += kBlockThreads)
            if (plain::isRoot(placed, root) && keys.touches(root))
                roots.push({u32(owner), root, kNoOddCell});
    }
}

KERNEL void tryEveryMiddle(Items items, PatternView pattern, const Job* jobs, SearchTarget target,
                           DeviceList<Hit> hits) {
    for (u64 i = items.begin + blockIdx.x; i < items.end; i += gridDim.x) {
        const Job job = jobs[i];
        const TabulatedPlacement placed = tabulate({pattern, job.at});
        for (u32 middle = threadIdx.x; middle < kMiddleCount; middle += kBlockThreads)
            plain::searchMiddle(placed, job, middle, target, hits);
    }
}

// An item is one slime cell of one position.
KERNEL void tryEveryInput(Items items, PatternView pattern, const Position* positions,
                          const u64* inputs, u32 inputCount, SearchTarget target,
                          DeviceList<Hit> hits, u64* checks) {
    for (u64 i = items.begin + blockIdx.x; i < items.end; i += gridDim.x) {
        const auto index = u32(i / pattern.slimeCount);
        const auto cell = u32(i % pattern.slimeCount);
        const TabulatedPlacement placed = tabulate({pattern, positions[index]});
        for (u32 input = threadIdx.x; input < inputCount; input += kBlockThreads)
            plain::tryGainingInput(placed, index, cell, inputs[input], target, hits);
    }
    if (firstThreadItem() == 0) *checks += items.end - items.begin;
}

// It waits for each launch, so that progress can be shown.
template <auto kKernel, class... Arguments>
void launchWithProgress(const BatchRun& run, u64 count, double costPerItem,
                        Arguments... arguments) {
    constexpr double kSecondsPerCost = 2e-10;
    // No fewer than a block for each multiprocessor, which takes no longer than one block.
    const double seconds = std::min(costPerItem * kSecondsPerCost, kLaunchSeconds);
    inShortLaunches(run.gpu.facts, count, seconds, [&](Items items) {
        items.end = items.endWithin(count);
        run.gpu.launch<kKernel>(items, run.pattern, arguments...);
        run.gpu.stream.wait();
        run.options.reportPlainWork(costPerItem * double(items.end - items.begin));
    });
}

}  // namespace

void findRootsPlainly(const BatchRun& run, const Classes& classes) {
    launchWithProgress<tryEveryRoot>(run, classes.positionCount,
                                     plain::costsOf(run.pattern.slimeCount).rootsPerPosition,
                                     classes, run.target.keys, run.roots());
}

void searchPlainly(const BatchRun& run) {
    const u64 jobCount = run.space.tallies.download(run.gpu.stream, 1).front().jobs;
    if (jobCount > run.space.jobs.capacity()) return;
    launchWithProgress<tryEveryMiddle>(run, jobCount,
                                       plain::costsOf(run.pattern.slimeCount).searchPerJob,
                                       run.space.jobs.data(), run.target, run.hits());
}

void checkRedrawsPlainly(const BatchRun& run, const Classes& classes) {
    const u32 cells = run.pattern.slimeCount;
    launchWithProgress<tryEveryInput>(
        run, u64{classes.positionCount} * cells,
        plain::costsOf(run.pattern.slimeCount).redrawPerPosition / cells, classes.positions,
        run.gainingInputs, kGainingInputs, run.target, run.hits(), &run.tallies()->redrawChecks);
}

}  // namespace slime::gpu
