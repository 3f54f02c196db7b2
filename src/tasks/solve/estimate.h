// How many jobs and matches to expect, from the roots of a seeded sample of the positions.
#pragma once

#include <functional>

#include "tasks/solve/solve_query.h"

namespace slime {

struct Estimate {
    double jobs;
    double matches;
};

// Every device gives the same figures.
Estimate estimateWork(SeedSolver& solver, const Pattern& pattern, u64 positionCount,
                      const std::function<Position(u64 index)>& positionAt);

// To recheck, sort and print one match.
constexpr double kSecondsPerListedMatch = 2e-7;

// A model of the time that one core needs for an average position.
double modelledCoreSeconds(const SolveQuery& query, const Estimate& estimate);

}  // namespace slime
