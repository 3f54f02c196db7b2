// The options that name one world, and say what kind it is.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"

namespace slime {

struct NamedWorld {
    // Nothing if no option names one.
    std::optional<Seed> seed = {};
    WorldChoice choice = {};
};

class WorldOptions {
public:
    // Returns those that name a world, for what excludes them.
    std::array<Option, 3> addTo(const Command& command, const std::string& help);

    bool namesWorld() const { return pasted_ || text_ || save_; }
    // Reads the save. Says on stderr which number a text stands for.
    NamedWorld parsed(const RunOptions& run = {}) const;

private:
    Seed typedSeedFor(const RunOptions& run, WorldChoice& choice) const;

    Typed pasted_;
    Typed text_;
    Typed save_;
    Typed version_;
    Typed type_;
};

// X,Z, or a landmark.
std::variant<Point, Landmark> centerOption(std::string_view text, Units units);

}  // namespace slime
