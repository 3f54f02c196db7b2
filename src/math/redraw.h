// The 2^20 inputs that are redrawn: four for each root.
#pragma once

#include "math/slime_rule.h"

namespace slime {

constexpr u32 kRedrawsPerRoot = 4;
constexpr u64 kInverseMultiplier = inverseOf(kMultiplier);

// The first state of a redrawn input that has the same root as `input`.
HOST_DEVICE constexpr u64 redrawnState(SlimeRule rule, u64 input, u32 which) {
    return (u64{kLeastRedrawn} << 17) | (which << kRootBits) | rootOf(rule.firstState(input));
}

HOST_DEVICE constexpr u64 previousState(u64 state) {
    return (state - kAddend) * kInverseMultiplier;
}

HOST_DEVICE constexpr u64 inputWithFirstState(SlimeRule rule, u64 state) {
    return (previousState(state) ^ rule.scramble) & kSeedMask;
}

// A chunk *gains* if it is slime although its first draw is no multiple of ten.
HOST_DEVICE constexpr bool stateGains(u64 state) {
    return drawOf(state) > kLeastRedrawn && stateGivesSlime(nextState(state));
}

HOST_DEVICE constexpr bool gains(SlimeRule rule, u64 input) {
    return stateGains(rule.firstState(input));
}

}  // namespace slime
