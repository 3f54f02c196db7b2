// The result of `solve` over all seeds. Its stored rows are `seeds X Z SEED...`, of which a
// position may have several, and `count X Z SEEDS FIRST_SEED`. With several forms, each seed
// carries its form's number.
#pragma once

#include "run/plan.h"
#include "tasks/common/match_columns.h"

namespace slime {

inline Position positionIn(const Row& row) { return {i32(row.numbers[0]), i32(row.numbers[1])}; }

class SolveLister : public Lister {
public:
    SolveLister(const MatchColumns& columns, bool fullSeeds, ResultSink& rows)
        : columns_(columns),
          fullSeeds_(fullSeeds),
          formBits_(formBits(columns.formNames.size())),
          rows_(rows) {}

    u64 rowsFor(u64 matches) const override { return columns_.counts ? 0 : matches; }
    void add(const Row& row) override;
    // Only between positions.
    void flush() override;
    void finish() override { listWorlds(); }
    std::string describe(u64 matches) const override;

protected:
    u32 formIn(i64 seed) const { return u32(seed) & ((1U << formBits_) - 1); }

private:
    void listWorlds();

    MatchColumns columns_;
    bool fullSeeds_;
    u32 formBits_;
    ResultSink& rows_;
    // The full seeds of one position with their forms, until they can be sorted.
    Position at_{};
    std::vector<std::pair<i64, u32>> worlds_;
    u64 worldCount_ = 0;
};

}  // namespace slime
