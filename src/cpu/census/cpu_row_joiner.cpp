// The row join on the CPU: pairings once for an x class, and then lists and joins a column at a
// time.
#include <numeric>
#include <utility>

#include "core/stopwatch.h"
#include "cpu/census/join_stages.h"
#include "cpu/cpu_device.h"
#include "cpu/shared_list.h"
#include "search/solve/top_search.h"

namespace slime::cpu {
namespace {

class CpuRowJoiner final : public RowJoiner {
public:
    CpuRowJoiner(ThreadPool& pool, Pattern pattern, u32 arc)
        : pool_(pool), pattern_(std::move(pattern)), arc_(arc), stores_(pool.size()) {}

    BatchResult run(std::span<const Column> columns, Goal goal, u64 budget) override {
        const Stopwatch watch;
        pairUp(columns.front().north.x, bandOf(columns));
        BatchResult result{.pipeline = kRowJoin, .times = {.rootMs = watch.ms()}};
        SharedList<Hit> hits(pool_.size(), budget);
        for (const Column& column : columns) {
            buildLists(column.north.x);
            result.jobs += planJoins(column);
            // So few blocks match that a count is a list.
            joinLists(column, {{}, arc_, goal == Goal::counts ? Goal::seeds : goal}, hits);
            if (hits.overBudget()) return {.overBudget = true};
        }
        result.hits = hits.gather();
        sortHits(result.hits);
        result.times.hostMs = watch.ms();
        result.times.searchMs = result.times.hostMs - result.times.rootMs;
        return result;
    }

private:
    // One thread's lists, end to end.
    struct alignas(64) Store {
        std::vector<u32> entries;
        size_t used = 0;
    };

    struct StoredList {
        u32 thread;
        u32 length;
        size_t first;
    };

    // The held list is kNoList if there is nothing to join.
    struct Choice {
        u32 heldList;
        u32 slots;
        Roles roles;
    };

    Band band() const { return strands_->band(); }

    // The next batch is often the next column of the same x class.
    void pairUp(i32 x, Band wanted) {
        const bool isNewBand = !strands_ || band() != wanted;
        if (isNewBand) strands_ = std::make_unique<BandStrands>(wanted);
        if (std::exchange(xClass_, u32(x) % kXClassCount) != u32(x) % kXClassCount || isNewBand)
            pairings_ = pairRowRoots(pool_, pattern_.solidBlock(), *strands_, x);
    }

    std::span<const u32> entriesOf(u32 list) const {
        const auto [thread, length, first] = lists_[list];
        return std::span(stores_[thread].entries).subspan(first, length);
    }

    void buildLists(i32 x) {
        const FilterTables& tables = filterTables(joinRule(), arc_);
        for (Store& store : stores_) store.used = 0;
        lists_.resize(pairings_.rootOfList.size());
        pool_.forEach(lists_.size(), 32, [&](u64 begin, u64 end, u32 thread) {
            auto& [entries, used] = stores_[thread];
            for (u64 list = begin; list < end; ++list) {
                entries.resize(std::max(entries.size(), used + kMiddleCount + kEntriesAtOnce));
                const u32 length =
                    writeRowList(pairings_.rootOfList[list], x, tables, arc_, &entries[used]);
                lists_[list] = {thread, length, used};
                used += length;
            }
        });
    }

    Choice choose(const RowPairing& pairing, const Column& column) const {
        const u32 slots = pairing.strand->slots & band().slotsIn(column, pairing.zClass);
        std::array<u32, kJoinRows> lengths{};
        for (u32 row = 0; row < kJoinRows; ++row)
            lengths[row] =
                pairing.lists[row] == kNoList ? kUnknownLength : lists_[pairing.lists[row]].length;
        if (slots == 0 || std::ranges::min(lengths) == 0) return {kNoList, slots, {}};
        const Roles roles = chooseRoles(lengths);
        return {pairing.lists[roles.held], slots, roles};
    }

    // Sorts the pairings by the list that they hold, and returns the column's jobs.
    u64 planJoins(const Column& column) {
        choices_.resize(pairings_.items.size());
        pool_.forEach(choices_.size(), 4096, [&](u64 begin, u64 end, u32 /*thread*/) {
            for (u64 i = begin; i < end; ++i) choices_[i] = choose(pairings_.items[i], column);
        });
        u64 jobs = 0;
        joinStarts_.assign(lists_.size() + 1, 0);
        for (const Choice& choice : choices_) {
            jobs += bitCount(choice.slots);
            if (choice.heldList != kNoList) ++joinStarts_[choice.heldList];
        }
        std::inclusive_scan(joinStarts_.begin(), joinStarts_.end(), joinStarts_.begin());
        byHeldList_.resize(joinStarts_.back());
        for (u32 i = 0; i < choices_.size(); ++i)
            if (choices_[i].heldList != kNoList)
                byHeldList_[--joinStarts_[choices_[i].heldList]] = i;
        return jobs;
    }

    StreamedJoin joinOf(u32 index) const {
        const RowPairing& pairing = pairings_.items[index];
        const Choice& choice = choices_[index];
        return {entriesOf(pairing.lists[choice.roles.streamed]),
                Join::of(pairing.root, *pairing.strand, choice.slots, choice.roles, band(),
                         pairing.zClass)};
    }

    void joinLists(const Column& column, const SearchTarget& target, SharedList<Hit>& hits) {
        const PatternView pattern = PatternView::of(pattern_, joinRule());
        pool_.forEach(lists_.size(), 16, [&](u64 begin, u64 end, u32 thread) {
            const OnSurvivor searchTops = [&](u64 input, i32 z) {
                const Placement placed{pattern, {column.north.x, z}};
                const Job job{placed.at, column.first + (u32(z) - u32(column.north.z)),
                              rootOf(input)};
                TopSearch(placed, job, target, hits.part(thread))
                    .take(middleOf(input), AngleWindow(arc_), 1);
            };
            std::vector<StreamedJoin> joins;
            for (auto held = u32(begin); held < end && !hits.part(thread).overBudget(); ++held) {
                joins.clear();
                for (u32 i = joinStarts_[held]; i < joinStarts_[held + 1]; ++i)
                    joins.push_back(joinOf(byHeldList_[i]));
                if (joins.empty()) continue;
                joinWithHeld({entriesOf(held), pairings_.rootOfList[held], column.north.x,
                              band().slots(), arc_},
                             joins, searchTops);
            }
        });
    }

    ThreadPool& pool_;
    Pattern pattern_;
    u32 arc_;
    std::unique_ptr<BandStrands> strands_;
    u32 xClass_ = 0;
    RowPairings pairings_;
    // The rest is for the current column.
    std::vector<Store> stores_;
    std::vector<StoredList> lists_;
    std::vector<Choice> choices_;
    std::vector<u32> joinStarts_;
    std::vector<u32> byHeldList_;
};

}  // namespace

std::unique_ptr<RowJoiner> CpuDevice::rowJoiner(const Pattern& pattern, u32 arc) {
    return std::make_unique<CpuRowJoiner>(pool_, pattern, arc);
}

}  // namespace slime::cpu
