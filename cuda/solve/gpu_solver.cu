// The seed solver on a GPU: its tables, and the loop that repeats a run until its buffers fit.
#include "core/stopwatch.h"
#include "search/gaining_inputs.h"
#include "solve/graph_cache.cuh"
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

class GpuSolver final : public SeedSolver {
public:
    GpuSolver(Gpu& gpu, const Pattern& pattern, SlimeRule rule, const SolverOptions& options)
        : gpu_(gpu),
          space_(gpu.shared<Workspace>()),
          options_(options),
          pattern_(pattern),
          grid_(CellGrid::of(pattern)),
          onDevice_(gpu, pattern, rule) {
        sieve_.upload(gpu.stream, {&rootSieve(rule), 1});
        tables_.upload(gpu.stream, {&filterTables(rule, options.arc), 1});
        if (!options.takesColumns) return;
        const std::vector<FilterRow> rows = chooseFilterRows(pattern, rule);
        filterRows_ = viewOf(rows, pattern);
        filterRows_.rows = rows_.upload(gpu.stream, rows);
        gpu.stream.wait();
    }

    BatchResult run(const Batch& batch, const BatchOptions& asked) override {
        const Stopwatch watch;
        gpu_.use();
        const Pipeline pipeline =
            dispatch(asked.pipeline, shapeOf(batch, pattern_, grid_, gpu_.hardware()));
        if (pipeline.roots->method == Method::plain && gaining_.capacity() == 0)
            gaining_.upload(gpu_.stream, gainingInputs(onDevice_.view.rule));
        const BatchRun run{gpu_,           space_,        options_,
                           batch,          pipeline,      targetOf(options_, asked),
                           asked.budget,   grid_,         onDevice_.view,
                           filterRows_,    sieve_.data(), tables_.data(),
                           gaining_.data()};
        const GraphCache::Key key{pipeline, batch.size(), asked.goal, asked.keys, asked.budget};
        const bool wantsGraph = options_.usesGraphs && canCapture(run);
        const vendor::Graph* graph = nullptr;
        upload(run);
        do {
            graph = wantsGraph ? graphs_.find(key) : nullptr;
            graph != nullptr ? graph->replay(gpu_.stream) : enqueue(run);
            gpu_.stream.wait();
            if (isOverBudget(asked.budget)) return {.overBudget = true};
        } while (growFullBuffers());

        BatchResult result = collect(run);
        if (asked.sortsHits) sortHits(result.hits);
        result.replayed = graph != nullptr;
        result.jobsByUnit = countJobsByUnit(run, asked.unitStarts);
        if (wantsGraph && graph == nullptr)
            graphs_.capture(key, gpu_.stream, [&] { enqueue(run); });
        result.times.hostMs = watch.ms();
        if (options_.listsJobs) result.jobList = space_.jobs.download(gpu_.stream, result.jobs);
        return result;
    }

private:
    const Tallies& tallies() const { return space_.report->tallies; }

    // A key range of one position still lists all of its relaxed roots, so those always fit.
    bool isOverBudget(u64 budget) const {
        return std::max(tallies().jobs, tallies().hits) > budget ||
               tallies().roots > std::max<u64>(budget, kRootCount);
    }

    bool growFullBuffers() {
        return std::max({space_.roots.grewFor(tallies().roots), space_.jobs.grewFor(tallies().jobs),
                         space_.hits.grewFor(tallies().hits)});
    }

    Gpu& gpu_;
    Workspace& space_;
    SolverOptions options_;
    Pattern pattern_;
    CellGrid grid_;
    PatternOnDevice onDevice_;
    Buffer<RootSieve> sieve_;
    Buffer<FilterTables> tables_;
    Buffer<u64> gaining_;
    Buffer<FilterRow> rows_;
    FilterRows filterRows_{};
    GraphCache graphs_;
};

}  // namespace

std::unique_ptr<SeedSolver> Gpu::solver(const Pattern& pattern, SlimeRule rule,
                                        const SolverOptions& options) {
    return std::make_unique<GpuSolver>(use(), pattern, rule, options);
}

}  // namespace slime::gpu
