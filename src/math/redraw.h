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

// The top of an input changes only the top of its first state.
HOST_DEVICE constexpr bool isRedrawnAtSomeTop(SlimeRule rule, u64 input) {
    return drawOf(rule.firstState(input) | ~u64{0} << kTopShift) >= kLeastRedrawn;
}

HOST_DEVICE constexpr u64 previousState(u64 state) {
    return (state - kAddend) * kInverseMultiplier;
}

HOST_DEVICE constexpr u64 inputWithFirstState(SlimeRule rule, u64 state) {
    return (previousState(state) ^ rule.scramble) & kSeedMask;
}

// A chunk *gains* if it is slime although its first draw is no multiple of ten. No state is redrawn
// twice in a row, as a test shows for all 2^20.
HOST_DEVICE constexpr bool stateGains(u64 state) {
    return drawOf(state) > kLeastRedrawn && drawOf(nextState(state)) % 10 == 0;
}

// A bit for each of this root's redrawn inputs that gains.
HOST_DEVICE constexpr u32 gainingRedraws(SlimeRule rule, u64 input) {
    u32 gaining = 0;
    for (u32 which = 0; which < kRedrawsPerRoot; ++which)
        gaining |= u32{stateGains(redrawnState(rule, input, which))} << which;
    return gaining;
}

HOST_DEVICE constexpr bool gains(SlimeRule rule, u64 input) {
    return stateGains(rule.firstState(input));
}

}  // namespace slime
