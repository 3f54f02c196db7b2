// What makes one site for a farm better than another. A *site* is a chunk.
#pragma once

#include "core/pattern.h"

namespace slime {

// A floor block spawns slimes if its distance from the player is above 24, and at most 128.
constexpr i32 kNearestSpawnSquared = 24 * 24;
constexpr i32 kFurthestSpawnSquared = 128 * 128;
constexpr u32 kChunkSide = 16;

enum class ScoreBy : u8 {
    // The floor blocks that spawn, from the best block of the site to stand on.
    blocks,
    // The slime chunks under the mask,
    chunks,
    // or the others. So a higher score is always better.
    fewest,
};

struct Score {
    ScoreBy by;
    // Its slime cells count. They are numbered from the corner of a rectangle of this size.
    Pattern mask;
    BlockSize size;
    // Of the player's feet above the floor.
    u32 height;

    // The mask's cell that lies on the site.
    Cell anchor() const { return {i32(size.width / 2), i32(size.height / 2)}; }
};

}  // namespace slime
