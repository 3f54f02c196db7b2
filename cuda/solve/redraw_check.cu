// The seeds that depend on a redraw, for jobs and for the odd roots of a list.
#include "solve/gain_queue.cuh"
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

// Every so many of a class's members.
struct MemberShare {
    u32 first;
    u32 stride;
    u32 count;

    __device__ u32 at(u32 i) const { return first + i * stride; }
};

// Calls step(root, share) with a whole warp at a time. A root is shared among as many threads as
// the average class has members, and a thread with nothing to do gets an empty share.
template <class Step>
__device__ void forEachShare(const Classes& classes, DeviceList<FoundRoot> roots, Step step) {
    const u32 shares =
        (classes.positionCount + classes.count() - 1) / std::max(classes.count(), 1U);
    const u64 total = roots.size() * shares;
    for (u64 i = firstThreadItem(); i - laneId() < total; i += threadStride()) {
        const u64 root = std::min(i, total - 1) / shares;
        const auto share = u32(i - root * shares);
        const FoundRoot found = roots.items[root];
        const ClassEntry entry = classes.entry(found.owner);
        step(found, MemberShare{entry.first + share, shares,
                                i < total ? (entry.size + shares - 1 - share) / shares : 0});
    }
}

// What both checks are given.
struct RedrawCheck {
    PatternView pattern;
    SearchTarget target;
    DeviceList<Hit> hits;
    u64* checks;
};

__device__ void checkOddRoots(const RedrawCheck& check, const Classes& classes,
                              DeviceList<FoundRoot> roots, QueueSlots<Gain>& slots) {
    const PatternView& pattern = check.pattern;
    auto gains = makeGainQueue(slots, pattern, check.target, check.hits, [&](Gain gain) {
        return Job{classes.positions[gain.owner], gain.owner, gain.root};
    });
    u32 made = 0;
    forEachShare(classes, roots, [&](FoundRoot found, MemberShare share) {
        const u32 count = found.oddCell < kNoOddCell ? share.count : 0;
        for (u32 i = 0; anyLane(i < count); ++i) {
            const u32 index = i < count ? classes.member(share.at(i)) : 0;
            addGains(gains, i < count, {pattern, classes.positions[index]}, index, found.root,
                     found.oddCell);
        }
        made += count;
    });
    gains.drain();
    warpAdd(check.checks, made);
}

// Calls step(job's number, cell, valid) with one thread for each pair, and a whole warp at a time.
// Carrying the two indices avoids a division.
template <class Step>
__device__ void forEachJobAndCell(u64 jobCount, u32 cellCount, Step step) {
    const u32 jobStep = u32(threadStride()) / cellCount;
    const u32 cellStep = u32(threadStride()) % cellCount;
    u64 job = u32(firstThreadItem()) / cellCount;
    u32 cell = u32(firstThreadItem()) % cellCount;
    while (anyLane(job < jobCount)) {
        step(job < jobCount ? u32(job) : 0, cell, job < jobCount);
        job += jobStep + (cell + cellStep >= cellCount ? 1 : 0);
        cell += cell + cellStep >= cellCount ? cellStep - cellCount : cellStep;
    }
}

__device__ void checkTrueRoots(const RedrawCheck& check, DeviceList<Job> jobs,
                               QueueSlots<Gain>& slots) {
    const PatternView& pattern = check.pattern;
    auto gains = makeGainQueue(slots, pattern, check.target, check.hits,
                               [&](Gain gain) { return jobs.items[gain.owner]; });
    forEachJobAndCell(jobs.size(), pattern.slimeCount, [&](u32 number, u32 cell, bool valid) {
        const Job job = jobs.items[number];
        addGains(gains, valid, {pattern, job.at}, number, job.root, cell);
    });
    gains.drain();
    if (firstThreadItem() == 0) vendor::fetchAdd(check.checks, jobs.size());
}

// Only a list has odd roots left to check. One launch takes both, since each is brief.
KERNEL void __launch_bounds__(kBlockThreads)
    checkRoots(RedrawCheck given, DeviceList<Job> jobs, Classes classes,
               DeviceList<FoundRoot> roots) {
    __shared__ QueueSlots<Gain> slots[kBlockWarps];
    const RedrawCheck& check = spareRegisters(given);
    checkTrueRoots(check, jobs, slots[warpInBlock()]);
    if (roots.size() != 0) checkOddRoots(check, classes, roots, slots[warpInBlock()]);
}

KERNEL void discountJobs(PatternView pattern, DeviceList<Job> jobs, SearchTarget target,
                         DeviceList<Hit> hits) {
    forEachJobAndCell(jobs.size(), pattern.cellCount, [&](u32 number, u32 cell, bool valid) {
        const Job job = jobs.items[number];
        if (valid) discountLost(Placement{pattern, job.at}, job, cell, target, hits);
    });
}

}  // namespace

void checkRedraws(const BatchRun& run, const Classes& classes) {
    const RedrawCheck check{run.pattern, run.target, run.hits(), &run.tallies()->redrawChecks};
    run.gpu.launch<checkRoots>(check, run.jobs(), classes, run.roots());
}

void discountLostSeeds(const BatchRun& run) {
    run.gpu.launch<discountJobs>(run.pattern, run.jobs(), run.target, run.hits());
}

}  // namespace slime::gpu
