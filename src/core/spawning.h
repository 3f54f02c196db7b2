// Where slimes spawn around a player, who stands in the middle of a block.
#pragma once

#include <vector>

#include "math/integers.h"

namespace slime {

// A slime's feet must be below y = 40.
constexpr i32 kHighestFloor = 39;
// None spawns this near to the player, or nearer.
constexpr i32 kInnerRange = 24;
constexpr i32 kUsualRange = 128;
constexpr i32 kUsualSpawnRange = 8;

struct Spawning {
    // Of the player's feet above each floor, given that above the highest.
    std::vector<i32> heightsFor(u32 height) const {
        std::vector<i32> heights(floors.size());
        std::ranges::transform(floors, heights.begin(),
                               [&](i32 floor) { return floors.back() + i32(height) - floor; });
        return heights;
    }

    // A block of a floor spawns if its squared level distance is above the first, and at most the
    // second. Either may be negative.
    static i32 innerSquaredAt(i32 height) { return kInnerRange * kInnerRange - height * height; }
    i32 outerSquaredAt(i32 height) const {
        const i32 upright = uprightRange * uprightRange;
        return height > uprightRange ? -1 : range * range * (upright - height * height) / upright;
    }

    // Whether the middle of a chunk is less than so many chunks away, given how far its north-west
    // block lies from the player's.
    static bool isMiddleWithin(i32 chunks, i32 west, i32 north) {
        const i32 halvesX = 2 * west + 15;
        const i32 halvesZ = 2 * north + 15;
        return halvesX * halvesX + halvesZ * halvesZ < 32 * 32 * chunks * chunks;
    }
    // With the game's own spawn range every chunk counts, as in the published records.
    bool countsChunk(i32 west, i32 north) const {
        return spawnRange == kUsualSpawnRange || isMiddleWithin(spawnRange, west, north);
    }

    // The y of a slime's feet on each. They ascend.
    std::vector<i32> floors = {-63};
    // The half axes of the ellipsoid beyond which slimes despawn.
    i32 range = kUsualRange;
    i32 uprightRange = kUsualRange;
    // A server may spawn mobs in fewer chunks.
    i32 spawnRange = kUsualSpawnRange;
};

}  // namespace slime
