// One run on a GPU, from the upload to the hits.
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

// Straight into the host's memory, since two copies would each take longer than this kernel.
KERNEL void writeReport(const Tallies* tallies, DeviceList<Hit> hits, Report* report) {
    static_assert(std::tuple_size_v<decltype(report->firstHits)> == kBlockThreads);
    if (threadIdx.x == 0) report->tallies = *tallies;
    if (threadIdx.x < hits.size()) report->firstHits[threadIdx.x] = hits.items[threadIdx.x];
}

// Names a stage for profilers, and marks its end on the device.
template <class Work>
void runStage(const BatchRun& run, const char* name, const vendor::Event& end, Work work) {
    const vendor::ProfilerRange range(name);
    work();
    end.record(run.gpu.stream);
}

void searchAndCheckRedraws(const BatchRun& run, const Classes& classes) {
    const Goal goal = run.target.goal;
    if (goal == Goal::roots) return;
    if (run.pipeline.search->method == Method::plain) {
        searchPlainly(run);
    } else {
        searchPruned(run);
        if (goal == Goal::counts) discountLostSeeds(run);
    }
    if (!run.target.checksRedraws) return;
    if (run.pipeline.roots->method == Method::plain) return checkRedrawsPlainly(run, classes);
    checkRedraws(run, classes);
}

}  // namespace

void upload(const BatchRun& run) {
    Workspace& space = run.space;
    const vendor::ProfilerRange range("upload");
    space.started.record(run.gpu.stream);
    space.columns.upload(run.gpu.stream, run.batch.columns);
    space.positions.upload(run.gpu.stream, run.batch.positions);
}

void enqueue(const BatchRun& run) {
    Workspace& space = run.space;
    const Method roots = run.pipeline.roots->method;
    const bool isList = roots != Method::rowSets;
    Classes classes{space.positions.data(), u32(run.batch.positions.size())};
    runStage(run, "build", space.built, [&] {
        space.tallies.reserveZeroed(run.gpu.stream, 1);
        if (isList && run.pipeline.byClass()) classes = groupByClass(run);
    });
    runStage(run, "roots", space.rooted, [&] {
        if (roots == Method::plain) findRootsPlainly(run, classes);
        if (run.pipeline.roots->listsRelaxedRoots()) sieveRoots(run, classes);
        if (run.pipeline.roots->listsRelaxedRoots() || classes.liveRoots != nullptr)
            classifyRoots(run, classes);
        if (roots == Method::rowSets) scanColumns(run);
    });
    runStage(run, "expand", space.expanded, [&] {
        if (isList) expandToJobs(run, classes);
    });
    runStage(run, "search", space.searched, [&] { searchAndCheckRedraws(run, classes); });
    run.gpu.stream.launch<writeReport>(1, kBlockThreads, run.tallies(), run.hits(), &*space.report);
}

bool canCapture(const BatchRun& run) {
    return run.pipeline.roots->listsRelaxedRoots() && run.pipeline.search->method == Method::pruned;
}

BatchResult collect(const BatchRun& run) {
    const Workspace& space = run.space;
    const vendor::ProfilerRange range("collect");
    const auto& [tallies, firstHits] = *space.report;
    const u64 listed = run.batch.positions.size();
    BatchResult result{
        .pipeline = run.pipeline,
        .classes = run.pipeline.byClass() ? tallies.classes : listed,
        .activePositions = run.pipeline.compacts() ? tallies.activePositions : listed,
        .jobs = tallies.jobs,
        .redrawChecks = tallies.redrawChecks,
        .times = {space.built.msSince(space.started), space.rooted.msSince(space.built),
                  space.expanded.msSince(space.rooted), space.searched.msSince(space.expanded)}};
    if (tallies.hits <= firstHits.size())
        result.hits.assign(firstHits.data(), firstHits.data() + tallies.hits);
    else
        result.hits = space.hits.download(run.gpu.stream, tallies.hits);
    return result;
}

}  // namespace slime::gpu
