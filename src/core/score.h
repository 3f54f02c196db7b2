// What makes one site for a farm better than another. A *site* is a chunk.
#pragma once

#include "core/pattern.h"
#include "core/spawning.h"

namespace slime {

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
    // Of the player's feet above the highest floor.
    u32 height;
    Spawning spawning = {};

    // The mask's cell that lies on the site.
    Cell anchor() const { return {i32(size.width / 2), i32(size.height / 2)}; }
};

}  // namespace slime
