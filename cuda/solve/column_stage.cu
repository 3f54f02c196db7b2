// Finds the jobs of a region's columns from their row sets, and checks odd roots as it meets them.
// search/solve/row_sets.h has the arithmetic.
#include <algorithm>

#include "runtime/warp_queue.cuh"
#include "search/solve/redraw_route.h"
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

// A warp takes one part of a column's base row.
constexpr u32 kPartsPerColumn = kernelNamed("row-set-roots")->warpsPerItem;
static_assert(kPartsPerColumn % kBlockWarps == 0, "no warp of a launch is left over");
constexpr u32 kPartWords = kRowSetWords / kPartsPerColumn;

__device__ u64 lowBits(u32 count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }

struct Columns {
    const Column* items;
    u32 count;
    u64* sets;
};

struct Passed {
    u32 row;
    u32 baseValue;
};

// What only the rare values that pass need.
struct Findings {
    PatternView pattern;
    SearchTarget target;
    DeviceList<Job> jobs;
    DeviceList<Hit> hits;
    u64* checks;
};

__global__ void buildRowSets(FilterRows filter, Columns columns) {
    for (u32 set = blockIdx.x; set < columns.count * filter.count; set += gridDim.x) {
        const u32 column = set / filter.count;
        const FilterRow& row = filter.rows[set % filter.count];
        const i32 x = columns.items[column].north.x;
        u64* words = columns.sets + u64{column} * filter.wordsPerColumn + row.firstWord;
        for (u32 word = threadIdx.x; word < row.layout.wordCount(); word += kBlockThreads) {
            u64 allowed = 0;
            row.setWords(x, word, allowed);
            words[word] = allowed;
        }
    }
}

// Lanes stand in turn for words of the base row's set, for its values, and for what passes.
__global__ void __launch_bounds__(kBlockThreads, blocksThatFit(4, "row-set-roots"))
    scanRowSets(FilterRows filter, Columns columns, Findings given) {
    const Findings& findings = keepInShared(given);
    __shared__ QueueSlots<u32> valueSlots[kBlockWarps];
    __shared__ QueueSlots<Passed> passedSlots[kBlockWarps];
    static_assert(sizeof(valueSlots) + sizeof(passedSlots) + sizeof(findings) <=
                  sharedBytesOf("row-set-roots"));
    u32 checks = 0;
    // A block's warps share a column, and so its sets in the L1 cache.
    const u64 part = firstThreadItem() / kWarpWidth;
    const Column column = columns.items[part / kPartsPerColumn];
    const u64* sets = columns.sets + part / kPartsPerColumn * filter.wordsPerColumn;
    const ColumnScan scan(filter, sets, column.north.z);

    WarpQueue passed(passedSlots[warpInBlock()], [&](Passed item, bool valid) {
        const Placement placed{findings.pattern, column.at(item.row)};
        const u32 root = filter.rootWith(item.baseValue, placed);
        const Job job{placed.at, column.first + item.row, root};
        const u32 cell = valid ? firstOddCell(placed, root, filter.sievedCells) : kImpossibleRoot;
        const u64 slot = warpFetchAdd(findings.jobs.count, cell == kNoOddCell ? 1 : 0);
        if (cell == kNoOddCell) findings.jobs.store(slot, job);
        if (cell < kNoOddCell && findings.target.checksRedraws) {
            checkOddRoot(placed, job, cell, findings.target, findings.hits);
            ++checks;
        }
    });
    WarpQueue values(valueSlots[warpInBlock()], [&](u32 baseValue, bool valid) {
        const ColumnScan::Runs runs = scan.runsFor(baseValue);
        for (u32 row = 0; row < column.height; row += 64) {
            u64 alive = 0;
            scan.findPassing(runs, baseValue, row / 64, alive);
            passed.addEach(valid ? alive & lowBits(column.height - row) : 0,
                           [&](u32 bit) { return Passed{row + bit, baseValue}; });
        }
    });
    const u32 begin = u32(part % kPartsPerColumn) * kPartWords;
    for (u32 word = begin + laneId(); word < begin + kPartWords; word += kWarpWidth) {
        values.addEach(sets[word],
                       [&](u32 bit) { return FilterRows::baseValueAt(word * 64 + bit); });
    }
    values.drain();
    passed.drain();
    warpAdd(findings.checks, checks);
}

}  // namespace

void scanColumns(const BatchRun& run) {
    const FilterRows filter = run.filterRows;
    const Workspace& space = run.space;
    const Column* columns = space.columns.data();
    const Findings findings{run.pattern, run.target, run.jobs(), run.hits(),
                            &run.tallies()->redrawChecks};
    const auto total = u32(run.batch.columns.size());
    const auto groupSize = u32(space.rowSets.capacity() / filter.wordsPerColumn);
    for (u32 first = 0; first < total; first += groupSize) {
        const Columns group{columns + first, std::min(groupSize, total - first),
                            space.rowSets.data()};
        run.gpu.launch<buildRowSets>(filter, group);
        run.gpu.launchPerWarp<scanRowSets>(u64{group.count} * kPartsPerColumn, filter, group,
                                           findings);
    }
}

}  // namespace slime::gpu
