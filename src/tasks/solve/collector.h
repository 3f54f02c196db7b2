// Takes the solved batches of some units in search order. It rechecks them, applies the limit, and
// writes whole positions and units.
#pragma once

#include <array>
#include <atomic>

#include "io/journal/row_sink.h"
#include "tasks/common/recheck.h"
#include "tasks/solve/batch_solver.h"

namespace slime {

// What the collectors of one run share.
struct SolveTotals {
    // For each of them.
    u32 threads = 1;
    std::atomic<double> rootMs = 0;
    std::atomic<double> searchMs = 0;
    std::atomic<u64> written = 0;
    // If given, it hears of each position that matches, and may lower the next.
    std::function<void(u32 unit, Position at)> onMatch;
    std::atomic<u32> unitsNeeded = ~0U;
};

class Collector {
public:
    // The units' positions come one after the other. `starts` says where each does, and then where
    // the last ends. `endsQuery` is for a limit, which needs the units in order.
    Collector(const SolveQuery& query, SolveTotals& totals, std::span<const u32> units,
              std::vector<u64> starts, bool endsQuery = false)
        : query_(query),
          totals_(totals),
          units_(units),
          starts_(std::move(starts)),
          tallies_(units.size() + 1),
          endsQuery_(endsQuery) {}

    std::span<const u64> starts() const { return starts_; }

    // False at the limit. Throws if the reference rejects a match.
    bool take(SolvedBatch& solved, UnitSink& sink);
    // Seeds of an unfinished position are written too; its count would be wrong, and is not.
    void cutShort(UnitSink& sink);

private:
    void shareOut(const SolvedBatch& solved);
    std::optional<u64> applyLimit(const SolveBatch& batch, std::vector<Hit>& hits) const;
    void writePosition(UnitSink& sink);
    void reach(u64 index, UnitSink& sink);

    const SolveQuery& query_;
    SolveTotals& totals_;
    std::span<const u32> units_;
    std::vector<u64> starts_;
    std::vector<Tally> tallies_;
    size_t finished_ = 0;
    bool endsQuery_;

    // The position whose hits are coming in.
    Position at_{};
    std::vector<i64> seeds_;
    struct Count {
        i64 seeds = 0;
        u64 smallest = ~u64{0};
    };
    std::array<Count, Forms::kMost> counts_{};
};

}  // namespace slime
