// The two engines of a census. Both take solid blocks only.
#pragma once

#include "search/census/region_redraw.h"
#include "search/census/row_join.h"
#include "search/solve/seed_solver.h"

namespace slime {

inline bool canJoinRows(const Pattern& pattern, SlimeRule rule, Hardware hardware) {
    return isJoinable(pattern) && rule == joinRule() && kRowJoin.search->fits(hardware);
}

inline Band bandOf(std::span<const Column> columns) {
    i64 north = columns.front().north.z;
    i64 end = north;
    for (const Column& column : columns) {
        north = std::min<i64>(north, column.north.z);
        end = std::max(end, i64{column.north.z} + column.height);
    }
    return {i32(north), u32(end - north)};
}

class RowJoiner {
public:
    virtual ~RowJoiner() = default;

    // The columns have one x class, and lie in one band. It goes by first draws alone, and is over
    // budget if even one column's hits do not fit.
    virtual BatchResult run(std::span<const Column> columns, Goal goal, u64 budget) = 0;
};

class RedrawFinder {
public:
    virtual ~RedrawFinder() = default;

    // The matches whose first gaining cell has one of the inputs, in any order.
    virtual std::vector<Match> run(const RedrawBatch& batch) = 0;
};

}  // namespace slime
