// When the benchmark has timed enough rounds, if it is not told how many.
#pragma once

#include <span>

#include "io/read/benchmark_record.h"
#include "measure/statistics.h"

namespace slime {

constexpr u32 kFewestRounds = 5;

// More rounds are of no use once the noise is small, or once they no longer change it.
inline bool isSteady(std::span<const double> times) {
    constexpr double kSmallNoise = 0.005;
    constexpr double kSmallChange = 0.05;
    const auto noiseOf = [](std::span<const double> some) {
        const Spread spread = spreadOf({some.begin(), some.end()});
        return spread.halfRange / spread.median;
    };
    const double noise = noiseOf(times);
    if (noise <= kSmallNoise) return true;
    return times.size() >= 4 * kFewestRounds &&
           std::abs(noiseOf(times.first(times.size() * 3 / 4)) - noise) <= kSmallChange * noise;
}

// After a whole number of rounds, which took so many seconds.
inline bool hasSettled(const BenchmarkRecord& record, double seconds) {
    constexpr double kLongestSeconds = 3;
    constexpr size_t kMostRounds = 200;
    const size_t rounds = record.times.front().front().size();
    if (rounds < kFewestRounds) return false;
    return seconds >= kLongestSeconds || rounds >= kMostRounds ||
           std::ranges::all_of(record.times,
                               [](const auto& mode) { return isSteady(mode.front()); });
}

}  // namespace slime
