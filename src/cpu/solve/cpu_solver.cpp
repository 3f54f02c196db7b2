#include "cpu/cpu_device.h"

#include <fmt/format.h>
#include <hwy/targets.h>

#include "core/stopwatch.h"
#include "cpu/solve/sieve_roots.h"
#include "cpu/solve/stages.h"

namespace slime::cpu {
namespace {

class CpuBackend final : public Backend {
public:
    explicit CpuBackend(u32 threads) : threads_(threads) {}

    DeviceInfo info() const override {
        return {"cpu",
                fmt::format("CPU, {} thread{}, {}", threads_, threads_ == 1 ? "" : "s",
                            instructionSet()),
                threads_};
    }

    void prepare(const Pattern& pattern, u32 arc) override {
        if (!tables_ || arc != arc_) tables_ = std::make_unique<FilterTables>(arc);
        pattern_ = std::make_unique<Pattern>(pattern);
        arc_ = arc;
        rows_.clear();
    }

    BatchResult run(const Batch& batch, const Pipeline& pipeline) override {
        const BatchRun run{*pattern_,
                           batch,
                           dispatch(pipeline, batch.shape(*pattern_, kAnyCpu)),
                           {batch.goal, batch.keys, arc_},
                           threads_};
        SharedList<Hit> hits(threads_, batch.budget);
        BatchResult result{.pipeline = run.pipeline};
        const bool jobsFit = batch.columns.empty() ? runOnPositions(run, hits, result)
                                                   : runOnColumns(run, hits, result);
        result.overBudget = !jobsFit || hits.overBudget();
        if (!result.overBudget) {
            result.jobs = jobs_.size();
            result.jobsByPart = countJobsByPart(batch.partStarts);
            result.hits = hits.gather();
            sortHits(result.hits);
        }
        return result;
    }

    std::vector<Match> searchRedraws(const RedrawBatch& batch) override {
        return searchRegionRedraws(*pattern_, batch, threads_);
    }

    std::vector<Job> lastJobs() const override { return jobs_; }

private:
    std::vector<u64> countJobsByPart(std::span<const u32> starts) const {
        std::vector<u64> counts(starts.size());
        if (starts.empty()) return counts;
        for (const Job& job : jobs_)
            ++counts[ownerOf(job.index, u32(starts.size()), [&](u32 i) { return starts[i]; })];
        return counts;
    }

    // False if the roots or the jobs pass the budget.
    bool runOnPositions(const BatchRun& run, SharedList<Hit>& hits, BatchResult& result) {
        Stopwatch watch;
        const Classes classes = run.pipeline.byClass ? groupByClass(run.batch.positions)
                                                     : oneClassEach(run.batch.positions);
        result.classes = classes.count();
        result.times.buildMs = watch.lapMs();

        const auto roots = findRoots(run, classes);
        if (!roots) return false;
        result.times.rootMs = watch.lapMs();

        const std::vector<u32> indices = activeIndices(classes, *roots, run.pipeline.dropRootless);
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
        if (rows_.empty()) rows_ = chooseFilterRows(run.pattern);
        Stopwatch watch;
        SharedList<Job> jobs(threads_, run.batch.budget);
        result.redrawChecks = scanColumns(run, viewOf(rows_, run.pattern), jobs, hits);
        if (jobs.overBudget()) return false;
        jobs_ = jobs.gather();
        result.times.rootMs = watch.lapMs();

        search(run, hits, result, [&] { return checkTrueRoots(run, jobs_, hits); });
        return true;
    }

    template <class CheckRedraws>
    void search(const BatchRun& run, SharedList<Hit>& hits, BatchResult& result,
                CheckRedraws checkRedraws) const {
        if (run.batch.goal == Goal::roots) return;
        const Stopwatch watch;
        searchJobs(run, jobs_, *tables_, hits);
        if (run.batch.checksRedraws()) result.redrawChecks += checkRedraws();
        result.times.searchMs = watch.ms();
    }

    u32 threads_;
    std::unique_ptr<Pattern> pattern_;
    u32 arc_ = kSlimeArc;
    std::unique_ptr<FilterTables> tables_;
    // Made for the first batch of columns.
    std::vector<FilterRow> rows_;
    std::vector<Job> jobs_;
};

}  // namespace

std::unique_ptr<Backend> makeBackend(u32 threads) { return std::make_unique<CpuBackend>(threads); }

// Highway gives the better x86 targets the lower bits.
void avoidAvx512() { hwy::DisableTargets(HWY_AVX2 - 1); }

}  // namespace slime::cpu
