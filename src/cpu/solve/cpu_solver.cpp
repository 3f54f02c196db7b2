// The seed solver on the CPU: one batch through the stages.
#include "core/stopwatch.h"
#include "cpu/cpu_device.h"
#include "cpu/solve/stages.h"

namespace slime::cpu {
namespace {

class CpuSolver final : public SeedSolver {
public:
    CpuSolver(ThreadPool& pool, const Pattern& pattern, SlimeRule rule,
              const SolverOptions& options)
        : pool_(pool),
          pattern_(pattern),
          grid_(CellGrid::of(pattern)),
          rule_(rule),
          options_(options),
          tables_(filterTables(rule, options.arc)) {
        if (options.takesColumns) rows_ = chooseFilterRows(pattern, rule);
    }

    BatchResult run(const Batch& batch, const BatchOptions& asked) override {
        const Stopwatch watch;
        const BatchRun run{pool_,
                           PatternView::of(pattern_, rule_),
                           grid_,
                           options_,
                           batch,
                           dispatch(asked.pipeline, shapeOf(batch, pattern_, grid_, kAnyCpu)),
                           targetOf(options_, asked),
                           asked.budget};
        SharedList<Hit> hits(pool_.size(), asked.budget);
        BatchResult result{.pipeline = run.pipeline};
        const bool jobsFit = batch.columns.empty() ? runOnPositions(run, hits, result)
                                                   : runOnColumns(run, hits, result);
        if (!jobsFit || hits.overBudget()) return {.overBudget = true};
        result.jobs = jobs_.size();
        result.jobsByUnit = countJobsByUnit(asked.unitStarts);
        result.hits = hits.gather();
        if (asked.sortsHits) sortHits(result.hits);
        result.times.hostMs = watch.ms();
        if (options_.listsJobs) result.jobList = std::move(jobs_);
        return result;
    }

private:
    std::vector<u64> countJobsByUnit(std::span<const u32> starts) const {
        std::vector<u64> counts(starts.size());
        if (starts.empty()) return counts;
        for (const Job& job : jobs_)
            ++counts[ownerOf(job.index, u32(starts.size()), [&](u32 i) { return starts[i]; })];
        return counts;
    }

    // False if the roots or the jobs pass the budget.
    bool runOnPositions(const BatchRun& run, SharedList<Hit>& hits, BatchResult& result) {
        Stopwatch watch;
        const Classes classes(run.batch.positions, run.pipeline.byClass());
        result.classes = classes.count();
        result.times.buildMs = watch.lapMs();

        const auto roots = findRoots(run, classes);
        if (!roots) return false;
        result.times.rootMs = watch.lapMs();

        const std::vector<u32> indices = activeIndices(classes, *roots, run.pipeline.compacts());
        auto jobs = expandToJobs(run, indices, classes, *roots);
        if (!jobs) return false;
        jobs_ = std::move(*jobs);
        result.activePositions = indices.size();
        result.times.expandMs = watch.lapMs();

        search(run, hits, result, [&] {
            return run.pipeline.roots->method == Method::plain
                       ? checkRedrawsPlainly(run, hits)
                       : checkTrueRoots(run, jobs_, hits) +
                             checkOddRoots(run, classes, *roots, hits);
        });
        return true;
    }

    bool runOnColumns(const BatchRun& run, SharedList<Hit>& hits, BatchResult& result) {
        Stopwatch watch;
        SharedList<Job> jobs(pool_.size(), run.budget);
        result.redrawChecks = scanColumns(run, viewOf(rows_, pattern_), jobs, hits);
        if (jobs.overBudget()) return false;
        jobs_ = jobs.gather();
        result.times.rootMs = watch.lapMs();

        search(run, hits, result, [&] { return checkTrueRoots(run, jobs_, hits); });
        return true;
    }

    template <class CheckRedraws>
    void search(const BatchRun& run, SharedList<Hit>& hits, BatchResult& result,
                CheckRedraws checkRedraws) const {
        if (run.target.goal == Goal::roots) return;
        const Stopwatch watch;
        searchJobs(run, jobs_, tables_, hits);
        if (run.target.checksRedraws) result.redrawChecks += checkRedraws();
        result.times.searchMs = watch.ms();
    }

    ThreadPool& pool_;
    Pattern pattern_;
    CellGrid grid_;
    SlimeRule rule_;
    SolverOptions options_;
    const FilterTables& tables_;
    std::vector<FilterRow> rows_;
    std::vector<Job> jobs_;
};

}  // namespace

std::unique_ptr<SeedSolver> CpuDevice::solver(const Pattern& pattern, SlimeRule rule,
                                              const SolverOptions& options) {
    return std::make_unique<CpuSolver>(pool_, pattern, rule, options);
}

}  // namespace slime::cpu
