// Finds the jobs of a region's columns from their row sets, and checks odd roots as it meets them.
#include <atomic>

#include "cpu/solve/stages.h"
#include "search/solve/redraw_route.h"

namespace slime::cpu {

u64 scanColumns(const BatchRun& run, FilterRows filter, SharedList<Job>& jobs,
                SharedList<Hit>& hits) {
    std::atomic<u64> checks = 0;
    run.pool.forEach(run.batch.columns.size(), 1, [&](u64 index, u64 /*end*/, u32 thread) {
        const Column column = run.batch.columns[index];
        SharedList<Job>::Part& jobSink = jobs.part(thread);
        u64 made = 0;
        if (jobSink.overBudget()) return;
        scanColumn(filter, column, [&](u32 row, u32 baseValue) {
            if (jobSink.overBudget()) return;
            const Placement placed{run.pattern, column.at(row)};
            const Job job{placed.at, column.first + row, filter.rootWith(baseValue, placed)};
            const u32 cell = firstOddCell(placed, job.root, filter.sievedCells);
            if (cell == kNoOddCell) {
                jobSink.push(job);
            } else if (cell != kImpossibleRoot && run.target.checksRedraws) {
                checkGains(placed, job, cell, run.target, hits.part(thread));
                ++made;
            }
        });
        checks += made;
    });
    return checks;
}

}  // namespace slime::cpu
