#include "tasks/solve/forecast.h"

#include <algorithm>
#include <random>

#include "core/stopwatch.h"
#include "search/census/row_join.h"
#include "tasks/solve/batches.h"

namespace slime {
namespace {

constexpr double kSampleMs = 400;
constexpr u32 kMostSamples = 200;
constexpr double kWorthForecastSeconds = 5;
// The row join on an H100, for each core that the GPU is worth. Its x classes differ too much to
// sample.
constexpr double kJoinedJobsPerCoreSecond = 6e7;
constexpr double kSecondsPerXClass = 2e-4;

double shareNeeded(const SolveQuery& query, const Estimate& estimate) {
    return std::min(1.0, double(query.limit) / std::max(estimate.matches, 1.0));
}

}  // namespace

// A few pieces can have far more or fewer jobs than the average. So they give only the time for a
// position and the time for a job, and the estimate says how many jobs there are.
double forecastSeconds(Backend& backend, const SolveQuery& query, const Estimate& estimate) {
    if (query.joinsRows) {
        const u64 xClasses = std::min<u64>(query.where.region()->width(), kXClassCount);
        return kSecondsPerXClass * double(xClasses) +
               estimate.jobs / kJoinedJobsPerCoreSecond / backend.info().worthInCores;
    }
    const auto total = double(query.where.size());
    PieceSizer sizer(query, estimate, backend.info());
    std::mt19937_64 random(query.where.size());
    double positions = 0;
    double positionMs = 0;
    double jobs = 0;
    double jobMs = 0;
    const Stopwatch sampling;
    for (u32 sample = 0; sample < kMostSamples && sampling.ms() < kSampleMs; ++sample) {
        const auto room = u64(total - std::clamp(sizer.positions(), 1.0, total));
        const std::optional<Piece> piece =
            PieceCutter(query, random() % (room + 1)).next(sizer.positions());
        if (!piece) break;
        const Stopwatch watch;
        const BatchResult result = backend.run(piece->batch(query), query.pipeline);
        const double ms = watch.ms();
        if (result.overBudget) {
            sizer.onOverBudget(piece->positions());
            continue;
        }
        sizer.onSolved(piece->positions(), ms / 1000);
        const double perJobMs =
            result.jobs == 0 ? 0 : ms - result.times.buildMs - result.times.rootMs;
        positions += piece->positions();
        positionMs += ms - perJobMs;
        jobs += double(result.jobs) *
                std::min(1.0, double(piece->keys.end - piece->keys.begin) / kMiddleCount);
        jobMs += perJobMs;
        if (positions >= total) break;
    }
    double seconds = modelledCoreSeconds(query, estimate) * total / backend.info().worthInCores;
    if (jobs > 0 || (positions > 0 && estimate.jobs < total)) {
        seconds =
            (positionMs / positions * total + jobMs / std::max(jobs, 1e-9) * estimate.jobs) / 1000;
        if (query.goal == Goal::seeds) seconds += kSecondsPerListedMatch * estimate.matches;
    }
    return seconds * shareNeeded(query, estimate);
}

bool mayTakeLong(const DeviceInfo& device, const SolveQuery& query, const Estimate& estimate) {
    const double seconds = modelledCoreSeconds(query, estimate) * double(query.where.size());
    return seconds / device.worthInCores * shareNeeded(query, estimate) > kWorthForecastSeconds;
}

}  // namespace slime
