// The middle and the spread of repeated timings.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace slime {

struct Spread {
    double median;
    // Half the distance between the quartiles. One slow run among five does not move it.
    double halfRange;
};

// Needs at least one sample.
inline Spread spreadOf(std::vector<double> samples) {
    std::ranges::sort(samples);
    const auto quantile = [&](double share) {
        const double at = share * double(samples.size() - 1);
        return std::lerp(samples[size_t(std::floor(at))], samples[size_t(std::ceil(at))],
                         at - std::floor(at));
    };
    return {quantile(0.5), (quantile(0.75) - quantile(0.25)) / 2};
}

}  // namespace slime
