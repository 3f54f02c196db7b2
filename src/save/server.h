// What the settings of a server change about slimes: those of Spigot, Paper and Leaf.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "math/integers.h"

namespace slime {

// Each is nothing where the server has the game's own value.
struct ServerSettings {
    std::optional<i32> slimeSeed = {};
    // The despawn range in blocks, level and upright.
    std::optional<i64> range = {};
    std::optional<i64> uprightRange = {};
    // In chunks.
    std::optional<i64> spawnRange = {};
    // Of a slime's feet.
    std::optional<i64> highestFloor = {};
    // On settings that a score does not heed.
    std::vector<std::string> notes = {};
};

bool isServerFolder(const std::filesystem::path& folder);

// The folder of its world, from the server's own.
std::string levelNameOf(const std::filesystem::path& server);

// Throws if a file cannot be read, or the server has replaced the rule for slime chunks.
ServerSettings readServerSettings(const std::filesystem::path& server,
                                  const std::string& levelName);

}  // namespace slime
