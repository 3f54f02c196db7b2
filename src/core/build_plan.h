// What a builder needs to know of one farm.
#pragma once

#include <optional>
#include <string_view>

#include "core/coordinates.h"
#include "core/spawning.h"

namespace slime {

struct BuildPlan {
    struct Dig {
        Position chunk;
        u32 spawningBlocks;
        // The game starts no pack of slimes in it, so it gets only those that stray in.
        bool isAtRim;
        bool hasSulfurCaves;
        // Of all spawning blocks, in it and in those before it. It is rounded down.
        u32 percentSoFar = 0;
    };

    i64 seed;
    Block stand;
    i32 feetY;
    std::vector<i32> floors;
    u32 spawningBlocks;
    // Those that are in range too, but in a biome without slimes.
    u32 lostBlocks;
    // Of the ring that spawns on the highest floor, where it is widest.
    double innerRadius;
    double outerRadius;
    // In chunks.
    u32 simulationDistance;
    // Such as "ocean", if it is known.
    std::optional<std::string_view> surface = {};
    // The richest first.
    std::vector<Dig> digs = {};

    Block netherPortal() const { return {stand.x >> 3, stand.z >> 3}; }
};

}  // namespace slime
