#include "tasks/solve/estimate.h"

#include <cmath>
#include <random>

#include "search/solve/plain_steps.h"

namespace slime {
namespace {

constexpr u64 kMaxSampledPositions = 4096;
constexpr u64 kEnoughSampledJobs = 100'000;
constexpr u64 kMostSampleGrowth = 64;
constexpr double kMostCountingCoreSeconds = 2;
constexpr double kCoreSecondsPerListedPosition = 15e-6;

bool isPlain(const Kernel* kernel) { return kernel != nullptr && kernel->method == Method::plain; }

// One from each of as many equal stretches, in an order that makes any first few a fair sample.
std::vector<Position> drawSample(u64 positionCount,
                                 const std::function<Position(u64)>& positionAt) {
    const u64 size = std::min(positionCount, kMaxSampledPositions);
    const u64 stretch = positionCount / size;
    const u64 longerStretches = positionCount % size;
    std::mt19937_64 random(size);
    std::vector<Position> sample;
    for (u64 i = 0; i < size; ++i) {
        const u64 start = i * stretch + std::min(i, longerStretches);
        sample.push_back(positionAt(start + random() % (stretch + (i < longerStretches ? 1 : 0))));
        std::swap(sample.back(), sample[random() % sample.size()]);
    }
    return sample;
}

double coreSecondsPerJob(const Pattern& pattern) {
    const auto slimeCells = double(pattern.slime().size());
    const double candidates = kMiddleCount * slimeCells * std::pow(0.2, slimeCells - 1);
    return 5e-6 + 4e-8 * candidates;
}

double countMatches(SeedSolver& solver, u64 positionCount,
                    const std::function<Position(u64)>& positionAt) {
    Batch all;
    for (u64 i = 0; i < positionCount; ++i) all.positions.push_back(positionAt(i));
    const BatchResult result = solver.run(all, {.goal = Goal::counts});
    double matches = 0;
    for (const Hit& hit : result.hits) matches += hit.count;
    return matches;
}

}  // namespace

Estimate estimateWork(SeedSolver& solver, const Pattern& pattern, u64 positionCount,
                      const std::function<Position(u64 index)>& positionAt, double mostMatches) {
    const std::vector<Position> sample = drawSample(positionCount, positionAt);
    u64 sampled = 0;
    u64 sampledJobs = 0;
    while (sampled < sample.size() && sampledJobs < kEnoughSampledJobs) {
        // Each run costs a wait for the device, so go straight to where the jobs should be enough.
        const u64 growth = std::min(2 * kEnoughSampledJobs / (sampledJobs + 1), kMostSampleGrowth);
        const u64 more = std::min<u64>(growth * sampled + 4, sample.size() - sampled);
        const Batch batch{{sample.begin() + i64(sampled), sample.begin() + i64(sampled + more)}};
        sampledJobs += solver.run(batch, {.pipeline = {}, .goal = Goal::roots}).jobs;
        sampled += more;
    }
    const double jobs = double(sampledJobs) / double(sampled) * double(positionCount);
    const double matchesPerJob = double(kMiddleCount) * kTopCount *
                                 std::pow(0.2, double(pattern.slime().size())) *
                                 std::pow(0.9, double(pattern.notSlime().size()));
    const double countingSeconds =
        jobs * coreSecondsPerJob(pattern) + double(positionCount) * kCoreSecondsPerListedPosition;
    if (jobs * matchesPerJob > mostMatches && countingSeconds <= kMostCountingCoreSeconds)
        return {jobs, countMatches(solver, positionCount, positionAt)};
    return {jobs, jobs * matchesPerJob};
}

Estimate estimateUnrelated(size_t slimeCells, size_t notSlimeCells) {
    return {std::max(std::ldexp(double(kRootCount), -int(slimeCells)), 1.0),
            double(kSeedMask) * std::pow(0.1, slimeCells) * std::pow(0.9, notSlimeCells)};
}

double modelledCoreSeconds(const SolveQuery& query, const Estimate& estimate) {
    const double listing =
        query.goal == Goal::seeds ? kSecondsPerListedMatch * estimate.matches : 0;
    const plain::Costs costs = plain::costsOf(query.pattern().slime().size());
    double perJob = coreSecondsPerJob(query.pattern());
    double roots = query.where.hasColumns() ? 3e-6 : kCoreSecondsPerListedPosition;
    if (isPlain(query.pipeline.search)) perJob = 1e-9 * costs.searchPerJob;
    if (isPlain(query.pipeline.roots))
        roots = 1e-9 * (costs.rootsPerPosition + costs.redrawPerPosition);
    return roots * query.forms.count() +
           (estimate.jobs * perJob + listing) / double(query.where.size());
}

Estimate estimateUnrelated(const SolveQuery& query) {
    const auto [jobs, matches] =
        estimateUnrelated(query.pattern().slime().size(), query.pattern().notSlime().size());
    const double tries = double(query.where.size()) * query.forms.count();
    return {jobs * tries, matches * tries};
}

double coreSecondsIfUnrelated(const SolveQuery& query) {
    return modelledCoreSeconds(query, estimateUnrelated(query)) * double(query.where.size());
}

}  // namespace slime
