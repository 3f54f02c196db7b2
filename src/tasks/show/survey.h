// Fills a map in, and marks things on it, all by the reference.
#pragma once

#include "core/pattern.h"
#include "io/read/pattern_reader.h"
#include "io/write/world_map.h"
#include "tasks/farm/farm_rules.h"

namespace slime {

// Throws if it would leave the 32-bit range.
WorldMap surveyWorld(const Seed& seed, SlimeRule rule, i64 west, i64 north, BlockSize size);

// Every match that has its corner on the map.
void markMatches(WorldMap& map, const DrawnPattern& drawn);

// The range from a block of the site, by default its best. Returns the spawning blocks.
u32 markFarm(WorldMap& map, Position site, const FarmRules& rules, std::optional<Block> stand = {});

// Only the slime chunks under the mask.
void markSite(WorldMap& map, Position site, const FarmRules& rules);

// The larger the map, the coarser they are.
void addBiomes(WorldMap& map, const world::Ground& ground, i32 y);

// The solid block with the most chunks that has its corner there, or 0 x 0. A line counts only
// where no 2x2 is.
BlockSize largestBlockAt(u64 seed, SlimeRule rule, Position at);

}  // namespace slime
