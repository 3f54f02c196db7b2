// The row join on the CPU: pairings once for an x class, and then sets and joins a column at a
// time.
#include <atomic>
#include <utility>

#include "core/stopwatch.h"
#include "cpu/census/join_stages.h"
#include "cpu/cpu_device.h"
#include "cpu/shared_list.h"

namespace slime::cpu {
namespace {

class CpuRowJoiner final : public RowJoiner {
public:
    CpuRowJoiner(ThreadPool& pool, Pattern pattern, u32 arc)
        : pool_(pool), pattern_(std::move(pattern)), arc_(arc) {}

    BatchResult run(std::span<const Column> columns, Goal goal, u64 budget) override {
        const Stopwatch watch;
        pairUp(columns.front().north.x, bandOf(columns));
        BatchResult result{.pipeline = kRowJoin, .times = {.rootMs = watch.ms()}};
        SharedList<Hit> hits(pool_.size(), budget);
        for (const Column& column : columns) {
            buildSets({column.north.x, pattern_.solidBlock().width});
            result.jobs += joinSets(column, joinTarget(arc_, goal), hits);
            if (hits.overBudget()) return {.overBudget = true};
        }
        result.hits = hits.gather();
        sortHits(result.hits);
        result.times.hostMs = watch.ms();
        result.times.searchMs = result.times.hostMs - result.times.rootMs;
        return result;
    }

private:
    Band band() const { return strands_->band(); }

    // The next batch is often the next column of the same x class.
    void pairUp(i32 x, Band wanted) {
        const bool isNewBand = !strands_ || band() != wanted;
        if (isNewBand) strands_ = std::make_unique<BandStrands>(wanted);
        if (std::exchange(xClass_, u32(x) % kXClassCount) != u32(x) % kXClassCount || isNewBand)
            pairings_ = pairRowRoots(pool_, pattern_.solidBlock(), *strands_, x);
    }

    void buildSets(BlockRow row) {
        const FilterTables& tables = filterTables(joinRule(), arc_);
        sizes_.resize(pairings_.rootOfSet.size());
        sets_.resize(std::max(sets_.size(), sizes_.size()));
        pool_.forEach(sizes_.size(), 32, [&](u64 begin, u64 end, u32 /*thread*/) {
            for (u64 set = begin; set < end; ++set)
                sizes_[set] =
                    u16(writeTailSet(pairings_.rootOfSet[set], row, tables, arc_, sets_[set]));
        });
    }

    // Returns the column's jobs.
    u64 joinSets(const Column& column, const SearchTarget& target, SharedList<Hit>& hits) {
        const PatternView pattern = PatternView::of(pattern_, joinRule());
        const FilterTables& tables = filterTables(joinRule(), arc_);
        const ColumnJoin join{column, band(), joinedRowsOf(pattern_.solidBlock()) - 1, sets_.data(),
                              sizes_.data()};
        std::atomic<u64> jobs = 0;
        pool_.forEach(pairings_.items.size(), 256, [&](u64 begin, u64 end, u32 thread) {
            if (hits.part(thread).overBudget()) return;
            jobs += joinTailSets(join, std::span(pairings_.items).subspan(begin, end - begin),
                                 [&](const Pairing& pairing, u32 smallest, u32 tail, u32 slots) {
                                     finishTail(pairing, smallest, tail, slots, join.band, column,
                                                pattern, tables, target, hits.part(thread));
                                 });
        });
        return jobs;
    }

    ThreadPool& pool_;
    Pattern pattern_;
    u32 arc_;
    std::unique_ptr<BandStrands> strands_;
    u32 xClass_ = 0;
    RowPairings pairings_;
    // The rest is for the current column.
    std::vector<TailSet> sets_;
    std::vector<u16> sizes_;
};

}  // namespace

std::unique_ptr<RowJoiner> CpuDevice::rowJoiner(const Pattern& pattern, u32 arc) {
    return std::make_unique<CpuRowJoiner>(pool_, pattern, arc);
}

}  // namespace slime::cpu
