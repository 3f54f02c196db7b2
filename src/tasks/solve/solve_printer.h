// The formats of `solve`. Its rows are `seeds X Z SEED...`, of which a position may have several,
// and `count X Z SEEDS FIRST_SEED`.
#pragma once

#include "core/position.h"
#include "run/plan.h"

namespace slime {

constexpr u64 kMaxHeldSeeds = 250'000'000;

inline Position positionIn(const Row& row) { return {i32(row.numbers[0]), i32(row.numbers[1])}; }

// Throws if the style is for seeds only.
void refuseForCounts(const ResultStyle& style);

class SolvePrinter : public Printer {
public:
    SolvePrinter(const ResultStyle& style, bool counts, Output& output);

    void expect(u64 matches) const override;
    void add(const Row& row) override;
    // Only between positions.
    void flush() override;
    void finish() override;
    std::string describe(u64 matches) const override;

private:
    void list(Position at, std::span<const i64> seeds);
    void listWorlds();

    ResultStyle style_;
    Output& output_;
    std::vector<i64> held_;
    // The full seeds of one position, until they can be sorted.
    Position at_{};
    std::vector<i64> worlds_;
    u64 worldCount_ = 0;
};

}  // namespace slime
