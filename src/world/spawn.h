// Where a new world starts: the middle of the chunk whose climate suits the game best. The game
// then looks for dry ground from there, which needs the terrain, so it may end up to 88 blocks
// off on either axis.
#pragma once

#include "core/coordinates.h"
#include "world/climate.h"

namespace slime::world {

Block spawnOf(const Climate& climate, const Version& version);

// Nothing if it cannot be computed.
std::optional<Block> spawnOf(u64 seed, const Generator& generator);

}  // namespace slime::world
