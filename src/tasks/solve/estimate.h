// How many jobs and matches to expect, from the roots of a seeded sample of the positions.
#pragma once

#include <functional>
#include <limits>

#include "tasks/solve/solve_query.h"

namespace slime {

struct Estimate {
    double jobs;
    double matches;
};

constexpr double kAnyNumberOfMatches = std::numeric_limits<double>::infinity();

// Every device gives the same figures. At a few positions the expected matches can be far off, so
// more than `mostMatches`, which would be refused, are counted if that is quick.
Estimate estimateWork(SeedSolver& solver, const Pattern& pattern, u64 positionCount,
                      const std::function<Position(u64 index)>& positionAt,
                      double mostMatches = kAnyNumberOfMatches);

// At one position, if the cells had nothing to do with each other.
Estimate estimateUnrelated(size_t slimeCells, size_t notSlimeCells);
Estimate estimateUnrelated(const SolveQuery& query);

// To recheck, sort and print one match.
constexpr double kSecondsPerListedMatch = 2e-7;

// A model of the time that one core needs for an average position.
double modelledCoreSeconds(const SolveQuery& query, const Estimate& estimate);
// For the whole query, before any sample. Chosen positions can have far more jobs.
double coreSecondsIfUnrelated(const SolveQuery& query);

}  // namespace slime
