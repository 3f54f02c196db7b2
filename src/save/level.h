// What a save's level.dat says of its world.
#pragma once

#include <functional>

#include "core/coordinates.h"
#include "math/slime_rule.h"
#include "world/generator.h"

namespace slime {

struct Level {
    std::string name;
    i64 seed = 0;
    // With the last version to open the world. Before 1.9, a save names none.
    world::Generator generator = {};
    bool namesVersion = true;
    // If the world has only one.
    std::string biome = {};
    // Each only if it is in the overworld.
    std::optional<Block> spawn = {};
    std::optional<Block> player = {};
    // Those that the user added. Any of them may change the terrain.
    std::vector<std::string> dataPacks = {};
    // Of a world of Bedrock edition, only the name and the spawn are read.
    Edition edition = Edition::java;
};

// From 26.1 on, the seed and the player have files of their own. This gives the bytes of one, by
// its path in the save, or throws Damaged.
using SaveFileReader = std::function<std::string(const std::string& path)>;

// Throws Damaged.
Level levelOf(std::string_view levelDat, const SaveFileReader& readFile);

}  // namespace slime
