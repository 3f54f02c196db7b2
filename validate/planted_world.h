// Test cases with a known answer: draw a seed, and read its real chunks as the pattern.
#pragma once

#include <random>

#include "reference.h"

namespace reference {

struct PlantedWorld {
    std::uint64_t seed;
    Chunk corner;
    // Offsets from the corner, row by row.
    Observation offsets;
};

struct PlantingRules {
    std::int32_t size = 14;
    // Further slime chunks are left out, and worlds with fewer are drawn again.
    std::size_t slimeChunks = 18;
    // One slime chunk is slime only because Java draws again.
    bool withRedraw = false;
    std::int32_t slimeSeed = kSlimeSeed;
};

PlantedWorld plantWorld(std::mt19937_64& random, Chunk corner, const PlantingRules& rules);

}  // namespace reference
