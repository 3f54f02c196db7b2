// Searches the jobs, and checks the seeds that depend on a redraw.
#include <algorithm>
#include <atomic>

#include "core/thread_pool.h"
#include "cpu/solve/pruned_search.h"
#include "cpu/solve/stages.h"
#include "cpu/solve/term_table.h"
#include "search/solve/plain_steps.h"
#include "search/solve/redraw_route.h"

namespace slime::cpu {
namespace {

// Calls step(placed, job, sink) for every job, until the hits pass their budget.
template <class Step>
void forEachJob(const Run& run, std::span<const Job> jobs, SharedList<Hit>& hits, Step step) {
    const u64 grain = std::clamp<u64>(jobs.size() / (u64{run.threads} * 16), 1, 256);
    parallelFor(run.threads, jobs.size(), grain, [&](u64 begin, u64 end, u32 worker) {
        TermTable terms(run.pattern.view());
        HitSink& sink = hits.part(worker);
        for (u64 i = begin; i < end && !sink.overBudget(); ++i) {
            step(terms.at(jobs[i].at), jobs[i], sink);
        }
    });
}

}  // namespace

void searchJobs(const Run& run, std::span<const Job> jobs, const FilterTables& tables,
                SharedList<Hit>& hits) {
    const Request& request = run.request;
    if (run.recipe.search->method == Method::plain) {
        const double cost = plain::Costs(run.pattern).searchPerJob;
        forEachJob(run, jobs, hits, [&](TabulatedPlacement placed, Job job, HitSink& sink) {
            for (u32 middle = 0; middle < kMiddleCount; ++middle) {
                plain::searchMiddle(placed, job, middle, request, sink);
            }
            run.batch.reportPlainWork(cost);
        });
        return;
    }
    forEachJob(run, jobs, hits, [&](TabulatedPlacement placed, Job job, HitSink& sink) {
        searchPruned(placed, job, tables, run.recipe.search->segments, request, sink);
        if (request.goal != Goal::counts) return;
        for (u32 cell = 0; cell < placed.pattern.cellCount; ++cell) {
            discountSpoiled(placed, job, cell, request, sink);
        }
    });
}

u64 checkRedrawsPlainly(const Run& run, SharedList<Hit>& hits) {
    const PatternView pattern = run.pattern.view();
    const u64 checks = run.batch.positions.size() * pattern.slimeCount;
    const double cost = plain::Costs(run.pattern).redrawPerPosition / pattern.slimeCount;
    parallelFor(run.threads, checks, 4, [&](u64 begin, u64 end, u32 worker) {
        TermTable terms(pattern);
        HitSink& sink = hits.part(worker);
        for (u64 check = begin; check < end && !sink.overBudget(); ++check) {
            const auto place = u32(check / pattern.slimeCount);
            const auto cell = u32(check % pattern.slimeCount);
            const TabulatedPlacement placed = terms.at(run.batch.positions[place]);
            for (const u64 input : plain::gainingInputs()) {
                plain::tryGainingInput(placed, place, cell, input, run.request, sink);
            }
            run.batch.reportPlainWork(cost);
        }
    });
    return checks;
}

u64 checkTrueRoots(const Run& run, std::span<const Job> jobs, SharedList<Hit>& hits) {
    forEachJob(run, jobs, hits, [&](TabulatedPlacement placed, Job job, HitSink& sink) {
        for (u32 cell = 0; cell < placed.pattern.slimeCount; ++cell) {
            checkTrueRoot(placed, job, cell, run.request, sink);
        }
    });
    return jobs.size();
}

u64 checkOddRoots(const Run& run, const Classes& classes, std::span<const ClassRoots> roots,
                  SharedList<Hit>& hits) {
    std::atomic<u64> checks = 0;
    parallelFor(run.threads, classes.ofPlace.size(), 256, [&](u64 begin, u64 end, u32 worker) {
        HitSink& sink = hits.part(worker);
        u64 made = 0;
        for (auto place = u32(begin); place < end && !sink.overBudget(); ++place) {
            const Placement placed{run.pattern.view(), run.batch.positions[place]};
            for (const auto [root, cell] : roots[classes.ofPlace[place]].oddRoots) {
                checkOddRoot(placed, {placed.at, place, root}, cell, run.request, sink);
                ++made;
            }
        }
        checks += made;
    });
    return checks;
}

}  // namespace slime::cpu
