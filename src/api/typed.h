// Options as a user types them, into a shell or into a form, and the values that they stand for.
// Everything here throws an error that names its option.
#pragma once

#include "api/requests.h"
#include "io/text/seeds.h"

namespace slime {

// Numbers stay text until here, so that they get the same rules and messages as those in files.
using Typed = std::optional<std::string>;

Point pointOption(std::string_view name, std::string_view text, Units units);
Area::Between boxOption(std::string_view name, std::string_view text, Units units);
// X,Z, or a landmark.
std::variant<Point, Landmark> centerOption(std::string_view text, Units units);
// For a request, which checks its range.
std::optional<i64> numberOption(std::string_view name, const Typed& text);
i64 integerOption(std::string_view name, std::string_view text, i64 lowest, i64 highest);
std::vector<std::string_view> listOption(std::string_view name, std::string_view text,
                                         std::optional<size_t> count);
SlimeRule ruleOption(const Typed& slimeSeed, const WorldChoice& choice);

struct NamedWorld {
    // Nothing if no option names one. In Bedrock edition it is 0, and plays no part.
    std::optional<Seed> seed = {};
    WorldChoice choice = {};
};

struct TypedWorld {
    // Notes which number a text stands for.
    NamedWorld parsedWith(std::optional<Save> save, Observer& observer,
                          const RunOptions& run = {}) const;

    Typed pastedSeed = {};
    Typed seedText = {};
    Typed version = {};
    Typed type = {};
    Typed edition = {};
};

struct TypedScore {
    bool isGiven() const { return mask || height || floors || range || spawnRange; }
    FarmScore parsed(std::optional<ScoreBy> by = {}) const;

    Typed mask = {};
    Typed height = {};
    Typed floors = {};
    Typed range = {};
    Typed spawnRange = {};
    bool noBiomes = false;
};

struct TypedArea {
    // How many ways to say where are given.
    i64 ways() const {
        return std::ranges::count(std::array{!!at, !!region, !!radius, world}, true);
    }
    // Its area and its landmark.
    void parseInto(SearchSettings& settings, Units units) const;

    Typed at = {};
    Typed region = {};
    Typed radius = {};
    Typed center = {};
    Typed shape = {};
    bool world = false;
};

}  // namespace slime
