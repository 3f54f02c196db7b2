// The inputs at which a chunk is slime only by the redraw.
#pragma once

#include <span>
#include <vector>

#include "core/remembered.h"
#include "math/redraw.h"

namespace slime {

constexpr u32 kGainingInputs = 91'744;

// By first state. A census's units depend on that order.
inline std::span<const u64> gainingInputs(SlimeRule rule) {
    return remembered(rule.scramble, [&] {
        std::vector<u64> found;
        for (u64 state = u64{kLeastRedrawn} << 17; state <= kSeedMask; ++state)
            if (stateGains(state)) found.push_back(inputWithFirstState(rule, state));
        return found;
    });
}

}  // namespace slime
