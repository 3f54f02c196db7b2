// Takes solved pieces in search order: rechecks them, applies the limit, and writes whole
// positions.
#pragma once

#include <functional>
#include <vector>

#include "io/journal/row_sink.h"
#include "tasks/recheck.h"
#include "tasks/solve/solve_query.h"

namespace slime {

struct Totals {
    // Those searched to their end.
    u64 positions = 0;
    u64 jobs = 0;
    u64 matches = 0;
    bool isComplete = false;
    bool reachedLimit = false;
    double rootMs = 0;
    double searchMs = 0;
    double outputMs = 0;

    void add(const UnitTally& tally) {
        positions += tally.positions;
        jobs += tally.jobs;
        matches += tally.matches;
    }
};

class Collector {
public:
    // `onReach` hears that every position before this one has been written.
    Collector(const SolveQuery& query, RowSink& writer, std::function<void(u64 index)> onReach = {})
        : query_(query), writer_(writer), onReach_(std::move(onReach)), reference_(query.pattern) {}

    const Totals& totals() const { return totals_; }

    // False once no more is wanted. Throws if the reference rejects a match.
    bool take(const Piece& piece, BatchResult result);

    // Seeds of an unfinished position are written too; its count would be wrong, and is not.
    Totals finish();

private:
    void applyLimit(const Piece& piece, std::vector<Hit>& hits);
    void add(const Hit& hit);
    void writePosition();

    const SolveQuery& query_;
    RowSink& writer_;
    std::function<void(u64)> onReach_;
    Rechecker reference_;
    Totals totals_;

    // The position whose hits are coming in.
    Position at_{};
    std::vector<u64> seeds_;
    i64 count_ = 0;
    u64 smallest_ = kNoSeed;
};

}  // namespace slime
