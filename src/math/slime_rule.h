// The game's rule. A chunk's *input* is the world seed plus a term for X and a term for Z; only its
// low 48 bits matter, so inputs are passed around unreduced.
#pragma once

#include "math/bedrock.h"

namespace slime {

constexpr u64 kSeedMask = (u64{1} << 48) - 1;
constexpr u64 kMultiplier = 0x5DEECE66D;
constexpr u64 kAddend = 11;
constexpr i32 kUsualSlimeSeed = 987234911;
constexpr u32 kXSquareFactor = 4987142;
constexpr u32 kXFactor = 5947611;
constexpr u32 kZSquareFactor = 4392871;
constexpr u32 kZFactor = 389711;

// Java's nextInt(10) discards a draw from here up, and draws again: the *redraw*.
constexpr u32 kLeastRedrawn = 2147483640;

// An input is root + 2^18 * middle + 2^35 * top.
constexpr u32 kRootBits = 18;
constexpr u32 kMiddleBits = 17;
constexpr u32 kTopShift = kRootBits + kMiddleBits;
constexpr u32 kRootCount = 1U << kRootBits;
constexpr u32 kMiddleCount = 1U << kMiddleBits;
constexpr u32 kTopCount = 1U << (48 - kTopShift);

HOST_DEVICE constexpr u32 rootOf(u64 input) { return u32(input) % kRootCount; }
HOST_DEVICE constexpr u32 middleOf(u64 input) { return u32(input >> kRootBits) % kMiddleCount; }

HOST_DEVICE constexpr u64 termX(i32 chunkX) {
    const u32 x = u32(chunkX);
    return signExtend(x * x * kXSquareFactor) + signExtend(x * kXFactor);
}

HOST_DEVICE constexpr u64 termZ(i32 chunkZ) {
    const u32 z = u32(chunkZ);
    return signExtend(z * z) * kZSquareFactor + signExtend(z * kZFactor);
}

HOST_DEVICE constexpr u64 nextState(u64 state) { return state * kMultiplier + kAddend; }
HOST_DEVICE constexpr u32 drawOf(u64 state) { return u32(state >> 17) & 0x7FFFFFFF; }

HOST_DEVICE constexpr bool stateGivesSlime(u64 state) {
    while (drawOf(state) >= kLeastRedrawn) state = nextState(state);
    return drawOf(state) % 10 == 0;
}

enum class Edition : u8 { java, bedrock };

// The part of the rule that a server can change, with its *slime seed*. It may also stand for the
// rule of Bedrock edition, which has no inputs, and of which only isSlimeAt() knows.
struct SlimeRule {
    static constexpr u64 kBedrockMark = u64{1} << 63;

    u64 scramble;

    HOST_DEVICE constexpr explicit SlimeRule(i32 slimeSeed = kUsualSlimeSeed)
        : scramble((signExtend(u32(slimeSeed)) ^ kMultiplier) & kSeedMask) {}

    static constexpr SlimeRule bedrock() {
        SlimeRule rule;
        rule.scramble |= kBedrockMark;
        return rule;
    }

    bool operator==(const SlimeRule&) const = default;

    HOST_DEVICE constexpr bool isBedrock() const { return scramble >= kBedrockMark; }
    constexpr Edition edition() const { return isBedrock() ? Edition::bedrock : Edition::java; }

    constexpr i32 slimeSeed() const { return i32(scramble ^ kMultiplier); }
    HOST_DEVICE constexpr u32 middleScramble() const { return u32(scramble >> kRootBits); }
    // A negative slime seed inverts every bit of the top, which then counts backwards: 1 or -1.
    HOST_DEVICE constexpr u32 topDirection() const { return 1 - 2 * u32(scramble >> 47); }

    HOST_DEVICE constexpr u64 firstState(u64 input) const { return nextState(input ^ scramble); }
    HOST_DEVICE constexpr u32 firstDraw(u64 input) const { return drawOf(firstState(input)); }
    // Depends on the input's root alone.
    HOST_DEVICE constexpr bool isEven(u64 input) const { return firstDraw(input) % 2 == 0; }
    HOST_DEVICE constexpr bool isSlime(u64 input) const {
        return stateGivesSlime(firstState(input));
    }

    HOST_DEVICE constexpr bool isSlimeAt(u64 seed, i32 x, i32 z) const {
        return isBedrock() ? slimeBitsOfKeys<1>(bedrockKey(x, z))[0] != 0
                           : isSlime(seed + termX(x) + termZ(z));
    }
};

}  // namespace slime
