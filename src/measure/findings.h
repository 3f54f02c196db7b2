// The complete roots and matches of one run, in a form that can be compared.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "tasks/solve/estimate.h"

namespace slime {

// What the benchmark and `validate` can hold, since they compare whole lists.
constexpr u64 kMaxComparedPositions = 10'000'000;
constexpr u64 kMaxComparedJobs = 50'000'000;
constexpr u64 kMaxComparedMatches = 10'000'000;
// Far above both, for input that the sample misjudges.
constexpr u64 kComparisonBudget = 1'000'000'000;

// Throws the reason if the lists would be too long.
Estimate estimateComparison(SeedSolver& solver, const Pattern& pattern,
                            std::span<const Position> positions);

// A root or a seed, at an index in the list of positions.
struct Indexed {
    u32 index;
    u64 value;

    auto operator<=>(const Indexed&) const = default;
};

struct Findings {
    std::vector<Indexed> roots;
    std::vector<Indexed> matches;
};

// The matches stay in the solver's order, so that a wrong order is a difference too.
Findings findingsOf(const BatchResult& result);

// Such as "lacks seed 5 at 1,2". Nothing if the lists are equal.
std::optional<std::string> firstDifference(std::span<const Indexed> expected,
                                           std::span<const Indexed> actual, std::string_view noun,
                                           std::span<const Position> positions);

// Throws if the run went over that budget.
BatchResult runWhole(SeedSolver& solver, const Batch& batch, const Pipeline& pipeline,
                     Goal goal = Goal::seeds);

}  // namespace slime
