// From the roots of classes to one job for each position and live root, in the three ways that
// search/solve/pipeline.h names. One class may have thousands of roots and the next none, so the
// jobs are counted and scanned, and then each thread writes one.
#include "runtime/tiled_scan.cuh"
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

// Sets the list's length. A list that is too short gets no job, and the host grows it.
template <class JobOf>
__device__ void writeEachJob(const Offsets& offsets, DeviceList<Job> jobs, JobOf jobOf) {
    if (firstThreadItem() == 0) *jobs.count = offsets.total();
    if (offsets.total() > jobs.capacity) return;
    for (u64 job = firstThreadItem(); job < offsets.total(); job += threadStride())
        jobs.items[job] = jobOf(offsets.sourceOf(job));
}

// Modes 0 and 1. A class is one position, so a live root is a job.
KERNEL void appendJobs(const Position* positions, DeviceList<FoundRoot> roots,
                       DeviceList<Job> jobs) {
    const u64 count = roots.size();
    for (u64 i = firstThreadItem(); i - laneId() < count; i += threadStride()) {
        const FoundRoot found = roots.items[std::min(i, count - 1)];
        const bool isJob = i < count && found.isLive();
        const u64 slot = warpFetchAdd(jobs.count, isJob ? 1 : 0);
        if (isJob) jobs.store(slot, {positions[found.owner], found.owner, found.root});
    }
}

// Mode 2 scans the list of roots as the sieve left it.
KERNEL void __launch_bounds__(kBlockThreads)
    scanRoots(Classes classes, DeviceList<FoundRoot> roots, TiledScan jobsOfRoot) {
    jobsOfRoot.scan(u32(roots.size()), [&](u32 i) {
        const FoundRoot found = roots.items[i];
        return found.isLive() ? classes.entries[found.owner].size : 0;
    });
}

KERNEL void __launch_bounds__(kBlockThreads)
    writeJobsOfRoots(Classes classes, DeviceList<FoundRoot> roots, TiledScan jobsOfRoot,
                     DeviceList<Job> jobs) {
    __shared__ TileOffsets tiles;
    writeEachJob(Offsets(jobsOfRoot, u32(roots.size()), tiles), jobs, [&](Offsets::Source source) {
        const FoundRoot found = roots.items[source.item];
        return classes.jobAt(classes.entries[found.owner].first + u32(source.rank), found.root);
    });
}

// Mode 3 scans the classes, and packs each one's live roots side by side.
struct Compaction {
    TiledScan rootsOfClass;
    TiledScan jobsOfClass;
    u32* packedRoots;
};

KERNEL void __launch_bounds__(kBlockThreads)
    scanClasses(Classes classes, Compaction compaction, u64* activePositions) {
    u32 active = 0;
    compaction.rootsOfClass.scan(classes.count(),
                                 [&](u32 owner) { return classes.liveRoots[owner]; });
    compaction.jobsOfClass.scan(classes.count(), [&](u32 owner) {
        const u64 live = classes.liveRoots[owner];
        const u32 size = live == 0 ? 0 : classes.entries[owner].size;
        active += size;
        return live * size;
    });
    warpAdd(activePositions, active);
}

// Counts each class's live roots down again, to hand out its slots.
KERNEL void __launch_bounds__(kBlockThreads)
    packLiveRoots(Classes classes, DeviceList<FoundRoot> roots, Compaction compaction) {
    __shared__ TileOffsets tiles;
    const u64 count = roots.size();
    if (firstThreadItem() - threadIdx.x >= count) return;
    const Offsets offsets(compaction.rootsOfClass, classes.count(), tiles);
    for (u64 i = firstThreadItem(); i < count; i += threadStride()) {
        const FoundRoot found = roots.items[i];
        if (!found.isLive()) continue;
        const u32 rank = vendor::fetchAdd(&classes.liveRoots[found.owner], ~0U) - 1;
        compaction.packedRoots[offsets.of(found.owner) + rank] = found.root;
    }
}

KERNEL void __launch_bounds__(kBlockThreads)
    writeJobsOfClasses(Classes classes, Compaction compaction, DeviceList<Job> jobs) {
    __shared__ TileOffsets rootTiles;
    __shared__ TileOffsets jobTiles;
    const Offsets jobOffsets(compaction.jobsOfClass, classes.count(), jobTiles);
    if (blockIdx.x != 0 && firstThreadItem() - threadIdx.x >= jobOffsets.total()) return;
    const Offsets rootOffsets(compaction.rootsOfClass, classes.count(), rootTiles);
    writeEachJob(jobOffsets, jobs, [&](Offsets::Source source) {
        const ClassEntry entry = classes.entries[source.item];
        const u32 member = takeDigit(source.rank, entry.size);
        return classes.jobAt(entry.first + member,
                             compaction.packedRoots[rootOffsets.of(source.item) + source.rank]);
    });
}

void expandByScan(const BatchRun& run, const Classes& classes) {
    const u64 mostRoots = run.roots().capacity;
    const TiledScan jobsOfRoot = TiledScan::in(run.space.jobOffsets, mostRoots);
    run.gpu.stream.launch<scanRoots>(TiledScan::blocksFor(mostRoots), kBlockThreads, classes,
                                     run.roots(), jobsOfRoot);
    run.launchOverList<writeJobsOfRoots>(classes, run.roots(), jobsOfRoot, run.jobs());
}

void compactAndExpand(const BatchRun& run, const Classes& classes) {
    Workspace& space = run.space;
    const Compaction compaction{TiledScan::in(space.rootOffsets, classes.positionCount),
                                TiledScan::in(space.jobOffsets, classes.positionCount),
                                space.packedRoots.reserve(run.roots().capacity)};
    run.gpu.stream.launch<scanClasses>(TiledScan::blocksFor(classes.positionCount), kBlockThreads,
                                       classes, compaction, &run.tallies()->activePositions);
    run.launchOverList<packLiveRoots>(classes, run.roots(), compaction);
    run.launchOverList<writeJobsOfClasses>(classes, compaction, run.jobs());
}

}  // namespace

void expandToJobs(const BatchRun& run, const Classes& classes) {
    switch (run.pipeline.expansion) {
        case Expansion::byPosition:
            return run.launchOverList<appendJobs>(classes.positions, run.roots(), run.jobs());
        case Expansion::byScan:
            return expandByScan(run, classes);
        case Expansion::compacted:
            return compactAndExpand(run, classes);
    }
}

}  // namespace slime::gpu
