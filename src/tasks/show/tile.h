// A square of a world, as much of it as a map can show in one small picture.
#pragma once

#include "tasks/farm/farm_rules.h"

namespace slime {

// Each list is a square that goes row by row, and covers the whole tile.
struct Tile {
    static constexpr i64 kLongestSide = 1 << 17;

    std::vector<world::Glance> glances;
    // Empty if chunks would be too small to see.
    std::vector<bool> isSlime;
};

// The side is a power of two, from one chunk up, and divides the corner's coordinates. From afar
// all biomes are computed, since a save's would take seconds to read.
Tile surveyTile(u64 seed, const FarmRules& rules, Block corner, u32 side);

}  // namespace slime
