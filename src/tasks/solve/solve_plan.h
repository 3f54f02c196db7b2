// The usual plan of `solve`: runs of positions, in the order of the results.
#pragma once

#include <array>

#include "io/journal/manifest.h"
#include "run/plan.h"
#include "tasks/solve/solve_lister.h"
#include "tasks/solve/solve_query.h"

namespace slime {

// By the number of slime cells, for some hundredths of a second on two cores. Units this short
// spread a busy x over many shards, and a device takes many at a time.
inline u64 positionsPerShortUnit(const Pattern& pattern) {
    constexpr std::array<u8, 26> kPositionsLog2 = {0, 0, 0, 0, 0, 0,  1,  2,  3,  4,  5,  6,  7,
                                                   7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13};
    return u64{1} << kPositionsLog2[std::min(pattern.slime().size(), kPositionsLog2.size() - 1)];
}

inline MatchColumns columnsOf(const SolveQuery& query) {
    return MatchColumns::of(query.goal == Goal::counts, query.forms, query.nearest);
}

class SpanPlan : public Plan {
public:
    SpanPlan(u64 positionCount, u64 perUnit, MatchColumns printed)
        : Plan(u32(divideRoundingUp(positionCount, perUnit)), positionCount),
          positionsPerUnit(perUnit),
          columns(std::move(printed)) {}
    static SpanPlan of(const SolveQuery& query) {
        const u64 size = query.where.size();
        return {size,
                std::max(positionsPerShortUnit(query.pattern()), divideRoundingUp(size, kMaxUnits)),
                columnsOf(query)};
    }

    virtual std::vector<Span> spansOf(const Where& /*where*/, u32 unit) const {
        return {spanOf(unit)};
    }

    ResultHeading heading(bool fullSeeds) const override { return columns.overAllSeeds(fullSeeds); }
    std::unique_ptr<Lister> lister(bool fullSeeds, ResultSink& rows) const override {
        return std::make_unique<SolveLister>(columns, fullSeeds, rows);
    }

    std::string describe(u32 first, u32 last) const override {
        return "positions " + rangeText(i64(spanOf(first).first + 1),
                                        i64(spanOf(last).first + spanOf(last).count));
    }

    u64 positionsPerUnit;
    MatchColumns columns;

private:
    Span spanOf(u32 unit) const {
        const u64 first = unit * positionsPerUnit;
        return {first, std::min(positionsPerUnit, positions - first)};
    }
};

}  // namespace slime
