// The biomes that matter to a slime farm. The game takes the nearest of some 7,600 boxes of
// climate, but the boxes of the surface fill one large one, so a few distances settle these.
#pragma once

#include "world/climate.h"

namespace slime::world {

// No slime spawns in the last two.
enum class Biome : u8 { other, mushroomFields, deepDark };

// In the order of Biome.
constexpr std::array<std::string_view, 3> kBiomeNames = {"other", "mushroom_fields", "deep_dark"};

// An exact tie, which the game may settle either way, is `other`.
Biome biomeOf(const ColumnClimate& column, i32 cellY, const Version& version);

// These have fewer slimes, and count as `other`.
bool isSulfurCave(const ColumnClimate& column, i32 cellY);

// It goes by the biome, so land may be a beach, a swamp or a lake.
enum class Surface : u8 { land, river, ocean, mushroom };

// In the order of Surface.
constexpr std::array<std::string_view, 4> kSurfaceNames = {"land", "river", "ocean", "mushroom"};

// The column is that of the cell.
Surface surfaceOf(const ColumnClimate& column, const Climate& climate, i64 cellX, i64 cellZ);
Surface surfaceAt(const Climate& climate, i64 blockX, i64 blockZ);

}  // namespace slime::world
