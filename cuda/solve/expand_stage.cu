// From the roots of classes to one job for each position and root. One class may have thousands of
// roots and the next none, so the work is shared out by root.
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

KERNEL void writeJobs(Classes classes, DeviceList<FoundRoot> roots, DeviceList<Job> jobs,
                      u64* activePositions) {
    u32 active = 0;
    forEachShare(classes, roots, [&](FoundRoot found, MemberShare share) {
        const u32 count = found.oddCell == kNoOddCell ? share.count : 0;
        const u64 first = warpFetchAdd(jobs.count, count);
        for (u32 i = 0; i < count; ++i) {
            const u32 index = classes.member(share.at(i));
            jobs.store(first + i, {classes.positions[index], index, found.root});
        }
        const ClassEntry entry = classes.entry(found.owner);
        if (classes.hasRoots != nullptr && count != 0 && share.first == entry.first &&
            vendor::claim(&classes.hasRoots[found.owner], 1) == 0)
            active += entry.size;
    });
    warpAdd(activePositions, active);
}

// A block takes neighbouring jobs, which have few units, and counts them in shared memory first.
KERNEL void countByUnit(DeviceList<Job> jobs, const u32* starts, u32 unitCount, u64* counts) {
    constexpr u32 kUnitsHeld = 1024;
    __shared__ u32 held[kUnitsHeld];
    for (u32 unit = threadIdx.x; unit < kUnitsHeld; unit += kBlockThreads) held[unit] = 0;
    __syncthreads();
    const u64 share = divideRoundingUp(jobs.size(), gridDim.x);
    const u64 end = std::min(jobs.size(), (blockIdx.x + 1) * share);
    for (u64 i = blockIdx.x * share + threadIdx.x; i < end; i += kBlockThreads) {
        const u32 unit = ownerOf(jobs.items[i].index, unitCount, [&](u32 k) { return starts[k]; });
        unit < kUnitsHeld ? vendor::fetchAdd(&held[unit], 1) : vendor::fetchAdd(&counts[unit], 1);
    }
    __syncthreads();
    for (u32 unit = threadIdx.x; unit < kUnitsHeld; unit += kBlockThreads)
        if (held[unit] != 0) vendor::fetchAdd(&counts[unit], held[unit]);
}

}  // namespace

void expandToJobs(const BatchRun& run, const Classes& classes) {
    run.gpu.launch<writeJobs>(classes, run.roots(), run.jobs(), &run.tallies()->activePositions);
}

std::vector<u64> countJobsByUnit(const BatchRun& run, std::span<const u32> starts) {
    Workspace& space = run.space;
    if (starts.empty()) return {};
    run.gpu.launch<countByUnit>(run.jobs(), space.unitStarts.upload(run.gpu.stream, starts),
                                u32(starts.size()),
                                space.counts.reserveZeroed(run.gpu.stream, starts.size()));
    return space.counts.download(run.gpu.stream, starts.size());
}

}  // namespace slime::gpu
