#include "measure/statistics.h"

#include <algorithm>
#include <cmath>

namespace slime {

Spread spreadOf(std::vector<double> samples) {
    std::ranges::sort(samples);
    const auto quantile = [&](double share) {
        const double at = share * double(samples.size() - 1);
        return std::lerp(samples[size_t(std::floor(at))], samples[size_t(std::ceil(at))],
                         at - std::floor(at));
    };
    return {quantile(0.5), (quantile(0.75) - quantile(0.25)) / 2};
}

}  // namespace slime
