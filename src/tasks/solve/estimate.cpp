#include "tasks/solve/estimate.h"

#include <cmath>
#include <random>

#include "search/solve/plain_steps.h"

namespace slime {
namespace {

constexpr u64 kMaxSampledPositions = 4096;
constexpr u64 kEnoughSampledJobs = 100'000;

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

}  // namespace

Estimate estimateWork(SeedSolver& solver, const Pattern& pattern, u64 positionCount,
                      const std::function<Position(u64 index)>& positionAt) {
    const std::vector<Position> sample = drawSample(positionCount, positionAt);
    u64 sampled = 0;
    u64 sampledJobs = 0;
    while (sampled < sample.size() && sampledJobs < kEnoughSampledJobs) {
        const u64 more = std::min<u64>(3 * sampled + 4, sample.size() - sampled);
        const Batch batch{{sample.begin() + i64(sampled), sample.begin() + i64(sampled + more)}};
        sampledJobs += solver.run(batch, {.pipeline = {}, .goal = Goal::roots}).jobs;
        sampled += more;
    }
    const double jobs = double(sampledJobs) / double(sampled) * double(positionCount);
    const double matchesPerJob = double(kMiddleCount) * kTopCount *
                                 std::pow(0.2, double(pattern.slime().size())) *
                                 std::pow(0.9, double(pattern.notSlime().size()));
    return {jobs, jobs * matchesPerJob};
}

double modelledCoreSeconds(const SolveQuery& query, const Estimate& estimate) {
    const auto slimeCells = double(query.pattern().slime().size());
    const double candidatesPerJob = kMiddleCount * slimeCells * std::pow(0.2, slimeCells - 1);
    const double listing =
        query.goal == Goal::seeds ? kSecondsPerListedMatch * estimate.matches : 0;
    const plain::Costs costs{slimeCells};
    double perJob = 5e-6 + 4e-8 * candidatesPerJob;
    double roots = query.where.hasColumns() ? 3e-6 : 15e-6;
    if (isPlain(query.pipeline.search)) perJob = 1e-9 * costs.searchPerJob;
    if (isPlain(query.pipeline.roots))
        roots = 1e-9 * (costs.rootsPerPosition + costs.redrawPerPosition);
    return roots * query.forms.count() +
           (estimate.jobs * perJob + listing) / double(query.where.size());
}

}  // namespace slime
