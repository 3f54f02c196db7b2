// All that decides a world's biomes, but for its seed.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "math/integers.h"

namespace slime::world {

// Of Java edition.
struct Version {
    using Parts = std::array<u32, 3>;

    // Such as "1.21.4" or "26.2". Nothing for any other text.
    static std::optional<Version> named(std::string_view text);
    // The last whose rules we know. They serve later ones too.
    static Version newest() { return {{26, 2, 0}, "26.2"}; }

    bool hasClimate() const { return parts >= Parts{1, 18, 0}; }
    bool hasDeepDark() const { return parts >= Parts{1, 19, 0}; }
    bool prefersFitSpawnAtAnyDistance() const { return parts >= Parts{1, 21, 2}; }
    bool hasSulfurCaves() const { return parts >= Parts{26, 2, 0}; }
    // Of a slime's feet, on the bedrock.
    i32 lowestFloor() const { return hasClimate() ? -63 : 1; }

    Parts parts;
    std::string name;
};

// Only a save can have the last two. A custom world comes from a data pack or a mod.
enum class WorldType : u8 { usual, largeBiomes, flat, singleBiome, custom };

// In the order of WorldType.
constexpr std::array<std::string_view, 5> kWorldTypeNames = {"default", "large-biomes", "flat",
                                                             "single-biome", "custom"};

std::optional<WorldType> worldTypeNamed(std::string_view name);

struct Generator {
    bool hasOneBiome() const { return type == WorldType::flat || type == WorldType::singleBiome; }
    bool canBeComputed() const { return version.hasClimate() && type <= WorldType::largeBiomes; }
    std::string typeName() const { return std::string(kWorldTypeNames.at(size_t(type))); }

    Version version = Version::newest();
    WorldType type = WorldType::usual;
};

}  // namespace slime::world
