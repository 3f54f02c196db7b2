// From the roots of classes to one job for each position and root. One class may have thousands of
// roots and the next none, so the work is counted, scanned, and shared out by job.
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

// The true roots of class c are roots[starts[c]] up to roots[starts[c + 1]].
struct ClassRoots {
    const u32* roots;
    const u64* starts;

    __device__ u64 countOf(u32 index) const { return starts[index + 1] - starts[index]; }
};

// The members of classes that go on to the search.
struct Active {
    const u32* members;
    const u32* count;
    const u32* classOfMember;
};

__global__ void countRoots(DeviceList<FoundRoot> roots, u64* counts) {
    const u64 count = roots.size();
    for (u64 i = firstThreadItem(); i < count; i += threadStride()) {
        const FoundRoot found = roots.items[i];
        if (found.oddCell == kNoOddCell) vendor::fetchAdd(&counts[found.owner], 1);
    }
}

// Counts each class down again, to hand out its slots.
__global__ void scatterRoots(DeviceList<FoundRoot> roots, const u64* starts, u64* counts,
                             u32* rootsByClass) {
    const u64 count = roots.size();
    for (u64 i = firstThreadItem(); i < count; i += threadStride()) {
        const FoundRoot found = roots.items[i];
        if (found.oddCell != kNoOddCell) continue;
        const u64 rank = vendor::fetchAdd(&counts[found.owner], ~u64{0}) - 1;
        rootsByClass[starts[found.owner] + rank] = found.root;
    }
}

__global__ void markMembers(Classes classes, ClassRoots classRoots, u32* classOfMember,
                            u8* hasRoots, u32* activeCount) {
    for (u64 member = firstThreadItem(); member < classes.positionCount; member += threadStride()) {
        const u32 owner = ownerOf(member, *classes.count, [&](u32 i) { return classes.starts[i]; });
        classOfMember[member] = owner;
        hasRoots[member] = u8{classRoots.countOf(owner) != 0};
    }
    if (firstThreadItem() == 0) *activeCount = classes.positionCount;
}

__global__ void countJobs(Active active, ClassRoots classRoots, u64* counts) {
    for (u64 i = firstThreadItem(); i < *active.count; i += threadStride())
        counts[i] = classRoots.countOf(active.classOfMember[active.members[i]]);
}

__global__ void writeJobs(Classes classes, Active active, ClassRoots classRoots, const u64* starts,
                          DeviceList<Job> jobs) {
    const u64 count = starts[*active.count];
    if (firstThreadItem() == 0) *jobs.count = count;
    if (count > jobs.capacity) return;
    for (u64 job = firstThreadItem(); job < count; job += threadStride()) {
        const u32 owner = ownerOf(job, *active.count, [&](u32 i) { return starts[i]; });
        const u32 member = active.members[owner];
        const u32 index = classes.members[member];
        const u64 firstRoot = classRoots.starts[active.classOfMember[member]];
        jobs.items[job] = {classes.positions[index], index,
                           classRoots.roots[firstRoot + job - starts[owner]]};
    }
}

// A block takes neighbouring jobs, which have few units, and counts them in shared memory first.
__global__ void countByUnit(DeviceList<Job> jobs, const u32* starts, u32 unitCount, u64* counts) {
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

// Leaves the workspace's counts at zero.
ClassRoots gatherByClass(const BatchRun& run, u32 classLimit) {
    Workspace& space = run.space;
    u64* counts = space.counts.reserveZeroed(run.gpu.stream, classLimit + 1);
    u64* starts = space.rootStarts.reserve(classLimit + 1);
    u32* roots = space.rootsByClass.reserve(space.roots.capacity());
    run.gpu.launch<countRoots>(run.roots(), counts);
    run.gpu.apply(vendor::exclusiveSum, counts, classLimit + 1, starts);
    run.gpu.launch<scatterRoots>(run.roots(), starts, counts, roots);
    return {roots, starts};
}

Active chooseActive(const BatchRun& run, const Classes& classes, ClassRoots roots) {
    Workspace& space = run.space;
    const u32 count = classes.positionCount;
    u32* classOfMember = space.classOfMember.reserve(count);
    u8* hasRoots = space.hasRoots.reserve(count);
    u32* activeCount = &run.tallies()->activePositions;
    run.gpu.launch<markMembers>(classes, roots, classOfMember, hasRoots, activeCount);
    const u32* everyMember = space.indices.data();
    if (!run.pipeline.dropRootless) return {everyMember, activeCount, classOfMember};

    u32* members = space.activeMembers.reserve(count);
    run.gpu.apply(vendor::selectFlagged, everyMember, hasRoots, count, members, activeCount);
    return {members, activeCount, classOfMember};
}

}  // namespace

void expandToJobs(const BatchRun& run, const Classes& classes) {
    const ClassRoots roots = gatherByClass(run, classes.positionCount);
    const Active active = chooseActive(run, classes, roots);
    u64* counts = run.space.counts.data();
    u64* starts = run.space.jobStarts.reserve(classes.positionCount + 1);
    run.gpu.launch<countJobs>(active, roots, counts);
    run.gpu.apply(vendor::exclusiveSum, counts, classes.positionCount + 1, starts);
    run.gpu.launch<writeJobs>(classes, active, roots, starts, run.jobs());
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
