// The formats of `solve`. Over all seeds its rows are `seeds X Z SEED...`, of which a position may
// have several, and `count X Z SEEDS FIRST_SEED`. With several forms, each seed carries its form's
// number.
#pragma once

#include "run/plan.h"
#include "tasks/solve/match_writer.h"

namespace slime {

constexpr u64 kMaxHeldSeeds = 250'000'000;

inline Position positionIn(const Row& row) { return {i32(row.numbers[0]), i32(row.numbers[1])}; }

// Throws if the style is for seeds only.
void refuseForCounts(const ResultStyle& style);
// Throws if it is for a search over all seeds only.
void refuseForKnownWorlds(const ResultStyle& style);

class SolvePrinter : public Printer {
public:
    SolvePrinter(const ResultStyle& style, const SolveColumns& columns, Output& output);

    void expect(u64 matches) const override;
    void add(const Row& row) override;
    // Only between positions.
    void flush() override;
    void finish() override;
    std::string describe(u64 matches) const override;

protected:
    u32 formIn(i64 seed) const { return u32(seed) & ((1U << formBits_) - 1); }

private:
    void listWorlds();

    ResultStyle style_;
    bool counts_;
    u32 formBits_;
    Output& output_;
    MatchWriter matches_;
    // The full seeds of one position with their forms, until they can be sorted.
    Position at_{};
    std::vector<std::pair<i64, u32>> worlds_;
    u64 worldCount_ = 0;
};

}  // namespace slime
