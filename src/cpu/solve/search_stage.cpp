// Searches the jobs, and checks the seeds that depend on a redraw.
#include <algorithm>
#include <atomic>

#include "cpu/solve/stages.h"
#include "cpu/solve/term_table.h"
#include "search/solve/plain_steps.h"
#include "search/solve/redraw_route.h"

namespace slime::cpu {
namespace {

// Calls step(placed, job, sink) for every job, until the hits pass their budget.
template <class Step>
void forEachJob(const BatchRun& run, std::span<const Job> jobs, SharedList<Hit>& hits, Step step) {
    const u64 grain = std::clamp<u64>(jobs.size() / (u64{run.pool.size()} * 16), 1, 256);
    run.pool.forEach(jobs.size(), grain, [&](u64 begin, u64 end, u32 thread) {
        TermTable terms(run.pattern);
        HitSink& sink = hits.part(thread);
        for (u64 i = begin; i < end && !sink.overBudget(); ++i)
            step(terms.at(jobs[i].at), jobs[i], sink);
    });
}

}  // namespace

void searchJobs(const BatchRun& run, std::span<const Job> jobs, const FilterTables& tables,
                SharedList<Hit>& hits) {
    const SearchTarget& target = run.target;
    if (run.pipeline.search->method == Method::plain) {
        const double cost = plain::costsOf(run.pattern.slimeCount).searchPerJob;
        forEachJob(run, jobs, hits, [&](TabulatedPlacement placed, Job job, HitSink& sink) {
            for (u32 middle = 0; middle < kMiddleCount; ++middle)
                plain::searchMiddle(placed, job, middle, target, sink);
            run.options.reportPlainWork(cost);
        });
        return;
    }
    forEachJob(run, jobs, hits, [&](TabulatedPlacement placed, Job job, HitSink& sink) {
        searchPruned(placed, job, tables, run.pipeline.search->segments, target, sink);
        if (target.goal != Goal::counts) return;
        for (u32 cell = 0; cell < placed.pattern.cellCount; ++cell)
            discountLost(placed, job, cell, target, sink);
    });
}

u64 checkRedrawsPlainly(const BatchRun& run, SharedList<Hit>& hits) {
    const PatternView pattern = run.pattern;
    const std::span<const u64> inputs = gainingInputs(pattern.rule);
    const u64 checks = run.batch.positions.size() * pattern.slimeCount;
    const double cost =
        plain::costsOf(run.pattern.slimeCount).redrawPerPosition / pattern.slimeCount;
    run.pool.forEach(checks, 4, [&](u64 begin, u64 end, u32 thread) {
        TermTable terms(pattern);
        HitSink& sink = hits.part(thread);
        for (u64 check = begin; check < end && !sink.overBudget(); ++check) {
            const auto index = u32(check / pattern.slimeCount);
            const auto cell = u32(check % pattern.slimeCount);
            const TabulatedPlacement placed = terms.at(run.batch.positions[index]);
            for (const u64 input : inputs)
                plain::tryGainingInput(placed, index, cell, input, run.target, sink);
            run.options.reportPlainWork(cost);
        }
    });
    return checks;
}

u64 checkTrueRoots(const BatchRun& run, std::span<const Job> jobs, SharedList<Hit>& hits) {
    forEachJob(run, jobs, hits, [&](TabulatedPlacement placed, Job job, HitSink& sink) {
        for (u32 cell = 0; cell < placed.pattern.slimeCount; ++cell)
            checkGains(placed, job, cell, run.target, sink);
    });
    return jobs.size();
}

u64 checkOddRoots(const BatchRun& run, const Classes& classes, std::span<const ClassRoots> roots,
                  SharedList<Hit>& hits) {
    std::atomic<u64> checks = 0;
    run.pool.forEach(classes.ofIndex.size(), 256, [&](u64 begin, u64 end, u32 thread) {
        HitSink& sink = hits.part(thread);
        u64 made = 0;
        for (auto index = u32(begin); index < end && !sink.overBudget(); ++index) {
            const Placement placed{run.pattern, run.batch.positions[index]};
            for (const auto [root, cell] : roots[classes.ofIndex[index]].oddRoots) {
                checkGains(placed, {placed.at, index, root}, cell, run.target, sink);
                ++made;
            }
        }
        checks += made;
    });
    return checks;
}

}  // namespace slime::cpu
