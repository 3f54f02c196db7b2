// How many jobs and matches to expect, from the roots of a seeded sample of the positions.
#pragma once

#include <functional>

#include "search/solve/seed_solver.h"

namespace slime {

struct Estimate {
    double jobs;
    double matches;
};

// The back end must be prepared for the pattern. Every back end gives the same figures.
Estimate estimateWork(Backend& backend, const Pattern& pattern, u64 positionCount,
                      const std::function<Position(u64 index)>& positionAt);

// What the benchmark and `validate` can hold, since they compare whole lists.
constexpr u64 kMaxComparedPositions = 10'000'000;
constexpr u64 kMaxComparedJobs = 50'000'000;
constexpr u64 kMaxComparedMatches = 10'000'000;
// Far above both, for input that the sample misjudges.
constexpr u64 kComparisonBudget = 1'000'000'000;

// Throws the reason if the lists would be too long.
Estimate estimateComparison(Backend& backend, const Pattern& pattern,
                            std::span<const Position> positions);

}  // namespace slime
