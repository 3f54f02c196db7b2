// First draws where no copy can share the work. Without its lowest bit, which goes with x alone, a
// term of x fits one word. A chunk then takes one 32-bit sum, whose carry picks between two angles
// that its row has ready.
#pragma once

#include "math/angle.h"

namespace slime {

// With the seed's lowest bit in it, and raised by 2^32 so that it is never negative.
HOST_DEVICE constexpr u32 halvedTermX(u64 seed, i32 x) {
    return u32((termX(x) + seed % 2 + (u64{1} << 32)) / 2);
}

// States are shifted so that a draw is their high word, but for one bit that angles lose.
constexpr u32 kDrawShift = 15;
constexpr u64 kHalvedFactor = kMultiplier * 2 << kDrawShift;

// What an input's lowest bit adds to its state.
HOST_DEVICE constexpr u64 stateOfLowestBit(SlimeRule rule, u64 seed, i32 x) {
    return nextState(((seed + u32(x)) ^ rule.scramble) % 2) << kDrawShift;
}

// Angles count down from here, so that those of slime chunks are the greatest.
constexpr u32 kTopAngle = ~3U;

struct HalvedRow {
    u32 low;
    u32 angle;
    u32 angleWithCarry;

    HOST_DEVICE static constexpr HalvedRow of(SlimeRule rule, u64 seed, i32 z) {
        const u64 halved = (termZ(z) + (seed - seed % 2) - (u64{1} << 32)) / 2;
        const auto angleOf = [&](u32 high) {
            return kTopAngle -
                   (high ^ u32(rule.scramble >> 33)) * (u32(kHalvedFactor) * kAnglePerDraw);
        };
        return {u32(halved), angleOf(u32(halved >> 32)), angleOf(u32(halved >> 32) + 1)};
    }
};

// `sum` is of the halved terms, and `ofRow` the angle of the row that its carry has picked.
HOST_DEVICE constexpr u32 angleOfSum(SlimeRule rule, u32 sum, u32 ofRow, u64 lowestState) {
    const u32 input = sum ^ u32(rule.scramble >> 1);
    const u32 draw = u32((u64{input} * u32(kHalvedFactor) + lowestState) >> 32) +
                     input * u32(kHalvedFactor >> 32);
    return ofRow - draw * kAnglePerDraw;
}

// A chunk's *mark* is at least this exactly if its first draw is a multiple of ten.
constexpr i32 kLeastSlimeMark = (kTopAngle - kSlimeArc) / 4;

// An odd draw sets bit 1 of its angle, and so has a negative mark.
HOST_DEVICE constexpr i32 markOf(u32 angle) { return i32(rotateRight(angle, 2)); }

// Ten times an angle gives back all but the top bit of its draw. So a redrawn chunk has a *trace*
// of at least this, and as few others have.
HOST_DEVICE constexpr u32 traceOf(u32 angle) { return 10 * angle; }
constexpr u32 kLeastRedrawnTrace = traceOf(kTopAngle - 0x7FFFFFFF * kAnglePerDraw);

}  // namespace slime
