// What `solve` is asked, and the pieces in which it is answered.
#pragma once

#include <limits>

#include "core/where.h"

namespace slime {

struct SolveQuery {
    const Pattern& pattern;
    const Where& where;
    // Goal::seeds or Goal::counts.
    Goal goal = Goal::seeds;
    u64 limit = std::numeric_limits<u64>::max();
    Pipeline pipeline = kTunedPipeline;
    // The most entries that a batch may put in any one buffer.
    u64 budget = u64{1} << 23;
    double secondsBetweenChecks = 30;
    // For a census: its x classes go to the row join.
    bool joinsRows = false;
    bool withRedraws = true;
    // If the positions are those of several units, where each of them starts.
    std::span<const u64> unitStarts = {};

    // All that matches at some of its positions.
    SolveQuery over(const Where& part) const {
        return {.pattern = pattern,
                .where = part,
                .goal = goal,
                .pipeline = pipeline,
                .budget = budget,
                .secondsBetweenChecks = secondsBetweenChecks,
                .joinsRows = joinsRows};
    }
};

// Whole positions, or a key range of one.
struct Piece {
    // The number of its first position in the query.
    u64 first;
    Stretch stretch;
    KeyRange keys = {};
    bool joinsRows = false;
    // If it reaches into several units, the indices at which they start, from 0 up.
    std::vector<u32> partStarts = {};

    // A job that is cut into slices counts in its first.
    bool startsJobs() const { return keys.begin % kMiddleCount == 0; }
    bool endsPosition() const { return keys.end == kSearchKeyCount; }

    double positions() const {
        return stretch.size() * (double(keys.end - keys.begin) / double(kSearchKeyCount));
    }

    Batch batch(const SolveQuery& query) const {
        return {.positions = stretch.positions,
                .columns = stretch.columns,
                .goal = query.goal,
                .keys = keys,
                .budget = query.budget,
                .withRedraws = query.withRedraws,
                .joinsRows = joinsRows,
                .partStarts = partStarts};
    }
};

}  // namespace slime
