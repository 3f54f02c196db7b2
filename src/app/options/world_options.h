// The options that name one world, and say what kind it is.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"

namespace slime {

struct WorldOptions : TypedWorld {
    // Returns those that name a world, for what excludes them.
    std::array<Option, 3> addTo(const Command& command, const std::string& help);
    // Without a save, a version and a type.
    std::array<Option, 2> addSeedTo(const Command& command, const std::string& help);

    bool namesWorld() const {
        return pastedSeed || seedText || savePath || (edition && edition != "java");
    }
    // Unless an option overrides it.
    std::optional<i64> seedOfSave(const NamedWorld& named) const {
        return named.seed && !pastedSeed && !seedText && named.choice.edition == Edition::java
                   ? std::optional(named.seed->number)
                   : std::nullopt;
    }
    // Reads the save, and prints its notes.
    NamedWorld parsed(const RunOptions& run = {}) const;

    Typed savePath;
};

// As the environment names them.
UserFolders userFolders();

}  // namespace slime
