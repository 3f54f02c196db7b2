// Counts a batch's jobs by the unit that they belong to.
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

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

std::vector<u64> countJobsByUnit(const BatchRun& run, std::span<const u32> starts) {
    Workspace& space = run.space;
    if (starts.empty()) return {};
    run.gpu.launch<countByUnit>(run.jobs(), space.unitStarts.upload(run.gpu.stream, starts),
                                u32(starts.size()),
                                space.counts.reserveZeroed(run.gpu.stream, starts.size()));
    return space.counts.download(run.gpu.stream, starts.size());
}

}  // namespace slime::gpu
