// Divisibility by five as geometry. An even draw has an *angle* on a 32-bit circle, and is a
// multiple of five exactly when that angle lies on the arc [0, kSlimeArc]. An input's top turns
// every chunk of a world by the same amount. See docs/internals/method.md.
#pragma once

#include "math/slime_rule.h"

namespace slime {

// Angles are multiples of four.
constexpr u32 kAnglePerHalfDraw = u32(inverseOf(5)) * 4;
constexpr u32 kAnglePerDraw = kAnglePerHalfDraw / 2;
constexpr u32 kAnglePerMiddle = u32(kMultiplier) * kAnglePerHalfDraw;

// The arc ends at the greatest multiple of ten, which is also the only one that is redrawn.
constexpr u32 kSlimeArc = kLeastRedrawn / 2 * kAnglePerHalfDraw;
static_assert(kSlimeArc == 0x33333330);

// One *turn* is 2^19 of angle, and the tops reach every turn once.
constexpr u32 kTurnShift = 19;
constexpr u32 kTurnsPerTop = kAnglePerMiddle / 4 % kTopCount;
constexpr u32 kTopsPerTurn = inverseOf(kTurnsPerTop) % kTopCount;

HOST_DEVICE constexpr u32 angleOf(SlimeRule rule, u64 input) {
    return u32(rule.firstState(input) >> kRootBits) * kAnglePerHalfDraw;
}

HOST_DEVICE constexpr u64 turnedSeed(SlimeRule rule, u64 seed, u32 turn) {
    return (seed + (u64{turn * rule.topDirection()} * kTopsPerTurn << kTopShift)) & kSeedMask;
}

// Consecutive turns, mod kTopCount.
struct Turns {
    u32 first;
    u32 count;

    HOST_DEVICE constexpr bool contains(u32 turn) const {
        return (turn - first) % kTopCount < count;
    }
};

// The angles to which the first cell may be turned, narrowed by one further cell at a time. `lead`
// is that cell's angle less the first cell's.
class AngleWindow {
public:
    HOST_DEVICE constexpr explicit AngleWindow(u32 arc) : arc_(arc), high_(arc) {}

    HOST_DEVICE constexpr bool empty() const { return low_ > high_; }

    HOST_DEVICE constexpr void keepOnArc(u32 lead) {
        low_ = std::max(low_, -i64{i32(lead)});
        high_ = std::min(high_, arc_ - i32(lead));
    }

    // The forbidden stretch is as long as the window can be, so it trims one end. The arc's last
    // angle stays allowed, because there the redraw decides.
    HOST_DEVICE constexpr void keepOffArc(u32 lead) {
        if (i32(lead) >= 0)
            low_ = std::max(low_, arc_ - i32(lead));
        else
            high_ = std::min(high_, -i64{i32(lead)} - 1);
    }

    // The turns that bring `firstAngle` into a window that is not empty.
    HOST_DEVICE constexpr Turns turnsFrom(u32 firstAngle) const {
        const i64 first = (low_ - firstAngle + (1 << kTurnShift) - 1) >> kTurnShift;
        const i64 last = (high_ - firstAngle) >> kTurnShift;
        return {u32(first), u32(last - first + 1)};
    }

private:
    i64 arc_;
    i64 low_ = 0;
    i64 high_;
};

}  // namespace slime
