// Questions about one place in one world. They take milliseconds, and no device.
#pragma once

#include "api/requests.h"
#include "io/write/json.h"
#include "tasks/show/tile.h"

namespace slime {

// A world, as it counts for a farm.
struct View {
    i64 seed;
    WorldChoice choice = {};
    FarmScore score = {};
    SlimeRule rule = SlimeRule();
};

// Its seed, version, type, spawn and slime seed, and of a save its name and path.
Json describeWorld(const View& view);

// With the biomes of the lowest floor.
Tile tileOf(const View& view, Block corner, i64 side);

BuildPlan planAt(const View& view, Block stand);

}  // namespace slime
