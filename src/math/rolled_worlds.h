// The worlds that a blank seed box can roll. It takes Random.nextLong(): two draws of 32 bits from
// a state of 48, so a world's low 48 bits leave none, one or two ways to fill its top 16.
#pragma once

#include <array>
#include <utility>

#include "math/redraw.h"

namespace slime {

// A range of signed worlds, ascending.
struct RolledWorlds {
    std::array<i64, 2> worlds{};
    // `new Random(rollers[i]).nextLong()` is worlds[i].
    std::array<u64, 2> rollers{};
    u32 count = 0;

    constexpr const i64* begin() const { return worlds.data(); }
    constexpr const i64* end() const { return worlds.data() + count; }
};

// Only the seed's low 48 bits matter.
//
// They give bits 16 to 31 of both states. The unknown low 16 bits x and y of the two satisfy
// y = M x + c mod 2^32, so (x, y) is a point of a shifted lattice within a square. In a reduced
// basis, that square is less than two steps wide either way.
constexpr RolledWorlds rolledWorlds(u64 seed) {
    constexpr i64 kLast = 0xFFFF;
    constexpr i64 kUx = 46603;
    constexpr i64 kUy = -39761;
    constexpr i64 kVx = 66882;
    constexpr i64 kVy = 35098;
    static_assert(u32(kMultiplier * kUx) == u32(kUy) && u32(kMultiplier * kVx) == u32(kVy));
    static_assert(kUx * kVy - kUy * kVx == i64{1} << 32);

    const u32 secondDraw = u32(seed);
    // Java adds the second draw with its sign, which may borrow from the first.
    const u32 firstKnown = u32((seed - signExtend(secondDraw)) >> 32) << 16;
    const i64 c = u32(nextState(firstKnown)) - (secondDraw << 16);
    const i64 lastU = (kLast * kVy + c * kVx) >> 32;
    const i64 lastV = ((kLast - c) * kUx - kLast * kUy) >> 32;

    RolledWorlds rolled;
    for (const i64 u : {lastU - 1, lastU}) {
        for (const i64 v : {lastV - 1, lastV}) {
            const i64 x = u * kUx + v * kVx;
            const i64 y = u * kUy + v * kVy + c;
            if (x < 0 || x > kLast || y < 0 || y > kLast) continue;
            const u64 state = previousState((u64{secondDraw} << 16) | u64(y)) & kSeedMask;
            rolled.worlds[rolled.count] = i64((state >> 16 << 32) + signExtend(secondDraw));
            rolled.rollers[rolled.count++] = (previousState(state) ^ kMultiplier) & kSeedMask;
        }
    }
    if (rolled.count == 2 && rolled.worlds[1] < rolled.worlds[0]) {
        std::swap(rolled.worlds[0], rolled.worlds[1]);
        std::swap(rolled.rollers[0], rolled.rollers[1]);
    }
    return rolled;
}

}  // namespace slime
