// What `solve` is asked, and the pieces in which it is answered.
#pragma once

#include <limits>

#include "search/where.h"

namespace slime {

struct Query {
    const Pattern& pattern;
    const Where& where;
    // Goal::seeds or Goal::counts.
    Goal goal = Goal::seeds;
    u64 limit = std::numeric_limits<u64>::max();
    Recipe recipe = kModes[3];
    // The most entries that a batch may put in any one buffer.
    u64 budget = u64{1} << 23;
};

// Whole positions, or a slice of one.
struct Piece {
    // The number of its first position in the query.
    u64 first;
    Stretch stretch;
    Slice slice;

    bool endsPosition() const { return slice.end == kSearchKeyCount; }

    double positions() const {
        return stretch.size() * (double(slice.end - slice.begin) / double(kSearchKeyCount));
    }

    Batch batch(const Query& query) const {
        return {stretch.positions, stretch.columns, query.goal, slice, query.budget};
    }
};

}  // namespace slime
