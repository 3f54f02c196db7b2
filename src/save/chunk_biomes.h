// The biomes in a stored chunk, in the form of any version.
#pragma once

#include "save/nbt.h"
#include "world/stored_ground.h"

namespace slime {

// Nothing if the game will yet generate them. Throws Damaged, also if it is another chunk.
std::optional<world::StoredChunk> biomesOfChunk(const Tag& root, Position chunk);

}  // namespace slime
