// What a request says of its world beside the seed, and what follows from that.
#pragma once

#include "math/slime_rule.h"
#include "run/observer.h"
#include "save/save.h"

namespace slime {

// A place that a world has of its own.
enum class Landmark : u8 { spawn, player };

struct WorldChoice {
    // What is given here overrides the save, and that the defaults.
    world::Generator generator() const;
    SlimeRule usualRule() const;

    // A save's own, or else the computed one, if there is either.
    std::optional<Block> spawnOf(u64 seed) const;
    // Says which block that is. Throws if it is not known.
    Block blockOf(Landmark landmark, u64 seed, Observer& observer) const;

    // Keeps the save's settings, but not its ground and its places, which are another seed's.
    WorldChoice forSeed(i64 seed) const;

    std::optional<Save> save = {};
    std::optional<world::Version> version = {};
    std::optional<world::WorldType> type = {};
    Edition edition = Edition::java;
};

// These throw an error that says what is taken.
world::Version parseVersion(std::string_view name, std::string_view text);
world::WorldType parseWorldType(std::string_view name, std::string_view text);

}  // namespace slime
