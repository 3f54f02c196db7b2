// Finds the jobs of a region's columns from their row sets, and checks odd roots as it meets them.
#include <atomic>
#include <bit>

#include "cpu/stages.h"
#include "search/parallel_for.h"
#include "search/redraw_route.h"

namespace slime::cpu {
namespace {

// Calls found(row of the column, bit of the base row's set).
template <class Found>
void scanColumn(FilterRows filter, Column column, std::vector<u64>& sets, Found found) {
    sets.resize(size_t{filter.count} * kRowSetWords);
    for (u32 i = 0; i < sets.size(); ++i) {
        sets[i] = filter.rows[i / kRowSetWords].setWord(column.top.x, i % kRowSetWords);
    }
    for (u32 baseWord = 0; baseWord < kRowSetWords; ++baseWord) {
        for (u64 values = sets[baseWord]; values != 0; values &= values - 1) {
            const u32 baseBit = baseWord * 64 + u32(std::countr_zero(values));
            const ColumnScan scan(filter, sets.data(), column, baseBit);
            for (u32 word = 0; word * 64 < column.height; ++word) {
                for (u64 rows = scan.passing(word); rows != 0; rows &= rows - 1) {
                    found(word * 64 + u32(std::countr_zero(rows)), baseBit);
                }
            }
        }
    }
}

}  // namespace

u64 scanColumns(const Run& run, FilterRows filter, SharedList<Job>& jobs, SharedList<Hit>& hits) {
    std::atomic<u64> checks = 0;
    std::vector<std::vector<u64>> sets(run.threads);
    parallelFor(run.threads, run.batch.columns.size(), 1, [&](u64 index, u64 /*end*/, u32 worker) {
        const Column column = run.batch.columns[index];
        SharedList<Job>::Part& jobSink = jobs.part(worker);
        u64 made = 0;
        if (jobSink.overBudget()) return;
        scanColumn(filter, column, sets[worker], [&](u32 row, u32 baseBit) {
            if (jobSink.overBudget()) return;
            const Placement placed{run.pattern.view(), column.at(row)};
            const Job job{placed.at, column.place + row,
                          rootFromBase(placed, filter.rows[0], baseBit)};
            const u32 cell = firstOddCell(placed, job.root, filter.sievedCells);
            if (cell == kNoOddCell) {
                jobSink.push(job);
            } else if (cell != kImpossibleRoot && wantsMatches(run.request.goal)) {
                checkOddRoot(placed, job, cell, run.request, hits.part(worker));
                ++made;
            }
        });
        checks += made;
    });
    return checks;
}

}  // namespace slime::cpu
