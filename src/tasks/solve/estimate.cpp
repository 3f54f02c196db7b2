#include "tasks/solve/estimate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <stdexcept>
#include <vector>

#include "io/text/messages.h"

namespace slime {
namespace {

constexpr u64 kMaxSampledPositions = 4096;
constexpr u64 kEnoughSampledJobs = 100'000;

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

Estimate estimateWork(Backend& backend, const Pattern& pattern, u64 positionCount,
                      const std::function<Position(u64 index)>& positionAt) {
    const std::vector<Position> sample = drawSample(positionCount, positionAt);
    u64 sampled = 0;
    u64 sampledJobs = 0;
    while (sampled < sample.size() && sampledJobs < kEnoughSampledJobs) {
        const u64 more = std::min<u64>(3 * sampled + 4, sample.size() - sampled);
        const Batch batch{.positions = std::span(sample).subspan(sampled, more),
                          .goal = Goal::roots};
        sampledJobs += backend.run(batch, {}).jobs;
        sampled += more;
    }
    const double jobs = double(sampledJobs) / double(sampled) * double(positionCount);
    const double matchesPerJob = double(kMiddleCount) * kTopCount *
                                 std::pow(0.2, double(pattern.slime().size())) *
                                 std::pow(0.9, double(pattern.notSlime().size()));
    return {jobs, jobs * matchesPerJob};
}

Estimate estimateComparison(Backend& backend, const Pattern& pattern,
                            std::span<const Position> positions) {
    const Estimate estimate =
        estimateWork(backend, pattern, positions.size(), [&](u64 i) { return positions[i]; });
    const auto refuseOver = [](double expected, u64 limit, std::string_view noun) {
        if (expected <= double(limit)) return;
        throw std::runtime_error(
            fmt::format("about {} {} are expected, and at most {} can be compared: take fewer "
                        "positions or more slime cells",
                        roughly(expected), noun, withCommas(limit)));
    };
    refuseOver(estimate.matches, kMaxComparedMatches, "matches");
    refuseOver(estimate.jobs, kMaxComparedJobs, "jobs");
    return estimate;
}

}  // namespace slime
