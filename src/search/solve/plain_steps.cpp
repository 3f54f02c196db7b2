#include "search/solve/plain_steps.h"

#include <cmath>
#include <vector>

namespace slime::plain {

std::span<const u64> gainingInputs() {
    static const std::vector<u64> inputs = [] {
        std::vector<u64> found;
        for (u64 state = u64{kLeastRedrawn} << 17; state <= kSeedMask; ++state) {
            if (stateGains(state)) found.push_back(inputWithFirstState(state));
        }
        return found;
    }();
    return inputs;
}

Costs::Costs(const Pattern& pattern) {
    const auto slimeCells = double(pattern.slime().size());
    const double seedsToTest = double(kMiddleCount) * kTopCount / std::pow(5.0, slimeCells);
    rootsPerPosition = 4.0 * kRootCount;
    searchPerJob = 8.0 * kMiddleCount + 3.0 * (slimeCells + 5) * seedsToTest;
    redrawPerPosition = 3.0 * slimeCells * double(gainingInputs().size());
}

}  // namespace slime::plain
