// A seed as players paste it: from the chat, from server.properties, or in a seed map's link.
#pragma once

#include "io/text/seeds.h"
#include "world/generator.h"

namespace slime {

// Anything else is read as the seed box would. Throws BadText for what is hardly meant as a text
// seed, such as a path, another link or a damaged number, since its hash is another world.
Seed pastedSeed(std::string_view pasted);

// Nothing unless it is a link or a line of the game's. Throws BadText for a link that names no
// world of Java edition.
std::optional<i64> seedNamedBy(std::string_view pasted);

// Of a seed map.
bool isBedrockLink(std::string_view pasted);

// The version and the type that a seed map's link names, if any.
std::pair<std::optional<world::Version>, std::optional<world::WorldType>> generatorInLink(
    std::string_view pasted);

}  // namespace slime
