// How long a query will take on one device, with its limit, or the nearest, in mind.
#pragma once

#include <algorithm>
#include <random>

#include "core/stopwatch.h"
#include "tasks/solve/batches.h"
#include "tasks/solve/form_solver.h"

namespace slime {

constexpr double kSampleMs = 400;
constexpr u32 kMostSamples = 200;

// Matches come in clusters: a position that has a rare pattern at all has about so many seeds.
constexpr double kSeedsInCluster = 200;

inline double shareNeeded(const SolveQuery& query, const Estimate& estimate) {
    if (query.nearest) {
        // Measured from a 5x5 down to a 3x4: each cell less makes the clusters a third larger.
        const double cellsLess = std::max(25 - double(query.pattern().slime().size()), 0.0);
        const double matching =
            std::clamp(estimate.matches / kSeedsInCluster / std::pow(4.0 / 3, cellsLess), 1.0,
                       double(query.where.size()));
        return std::min(1.0, double(query.nearest.count) / matching);
    }
    if (query.limit == kNoLimit) return 1;
    return std::min(1.0, double(query.limit) / std::max(estimate.matches, 1.0));
}

inline double modelledSeconds(const DeviceInfo& device, const SolveQuery& query,
                              const Estimate& estimate) {
    return modelledCoreSeconds(query, estimate) * double(query.where.size()) / device.worthInCores *
           shareNeeded(query, estimate);
}

// From timing a seeded sample of its batches, for about half a second.
// A few batches can have far more or fewer jobs than the average. So they give only the time for a
// position and the time for a job, and the estimate says how many jobs there are.
inline double sampledSeconds(Device& device, const SolveQuery& query, const Estimate& estimate) {
    FormSolver solver(device, query, {.takesColumns = query.where.hasColumns()});
    const auto total = double(query.where.size());
    BatchSizer sizer(query, estimate, device.info());
    std::mt19937_64 random(query.where.size());
    double positions = 0;
    double positionMs = 0;
    double jobs = 0;
    double jobMs = 0;
    const Stopwatch sampling;
    for (u32 sample = 0; sample < kMostSamples && sampling.ms() < kSampleMs; ++sample) {
        const auto room = u64(total - std::clamp(sizer.positions(), 1.0, total));
        const u64 first = random() % (room + 1);
        const std::optional<SolveBatch> batch =
            BatchCutter(query, query.where, {first, query.where.size() - first})
                .next(sizer.positions());
        if (!batch) break;
        const BatchResult result =
            solver.run(*batch, {query.pipeline, query.goal, batch->keys, query.budget});
        const double ms = result.times.hostMs;
        if (result.overBudget) {
            sizer.onOverBudget(batch->share());
            continue;
        }
        sizer.onSolved(batch->share(), ms / 1000);
        const double perJobMs =
            result.jobs == 0 ? 0 : ms - result.times.buildMs - result.times.rootMs;
        positions += batch->share();
        positionMs += ms - perJobMs;
        jobs += double(result.jobs) *
                std::min(1.0, double(batch->keys.end - batch->keys.begin) / kMiddleCount);
        jobMs += perJobMs;
        if (positions >= total) break;
    }
    if (jobs == 0 && (positions == 0 || estimate.jobs >= total))
        return modelledSeconds(device.info(), query, estimate);
    const double listing =
        query.goal == Goal::seeds ? kSecondsPerListedMatch * estimate.matches : 0;
    const double ms = positionMs / positions * total + jobMs / std::max(jobs, 1e-9) * estimate.jobs;
    return (ms / 1000 + listing) * shareNeeded(query, estimate);
}

}  // namespace slime
