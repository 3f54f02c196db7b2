// The 2^20 inputs that are redrawn: four for each root.
#pragma once

#include "math/angle.h"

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

// A bit for each of this root's redrawn inputs that gains. Their second draws are all even or all
// odd, and their angles a middle apart.
HOST_DEVICE constexpr u32 gainingRedraws(SlimeRule rule, u64 input) {
    const u64 least = redrawnState(rule, input, 0);
    const u32 secondDraw = drawOf(nextState(least));
    u32 gaining = 0;
    for (u32 which = 0; which < kRedrawsPerRoot; ++which)
        gaining |= u32{secondDraw * kAnglePerDraw + which * kAnglePerMiddle <= kSlimeArc} << which;
    // The least redrawn draw is a multiple of ten itself.
    return secondDraw % 2 != 0 ? 0 : gaining & ~u32{drawOf(least) == kLeastRedrawn};
}

// True of every slime chunk, and quicker than the rule.
HOST_DEVICE constexpr bool mayBeSlime(SlimeRule rule, u64 input) {
    const u32 twiceDraw = u32(rule.firstState(input) >> 16) & ~1U;
    // An odd draw sets bit 1 of its angle.
    const u32 mark = rotateRight(twiceDraw * u32(inverseOf(5)), 2);
    return (u32{mark <= kSlimeArc / 4} | u32{twiceDraw >= 2 * kLeastRedrawn}) != 0;
}

HOST_DEVICE constexpr bool gains(SlimeRule rule, u64 input) {
    return stateGains(rule.firstState(input));
}

}  // namespace slime
