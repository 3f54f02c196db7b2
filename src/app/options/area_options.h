// The options that say where to search.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"

namespace slime {

constexpr const char* kAreaHeading = "Where (FILE, or one of these)";

struct AreaOptions {
    void addTo(const Command& command);
    // Its area and its landmark. Reads the files.
    void readInto(SearchSettings& settings, const CommonOptions& common) const;
    // How many ways to say where are given.
    i64 ways() const {
        return std::ranges::count(std::array{!files.empty(), !!at, !!region, !!radius, world},
                                  true);
    }

    std::vector<std::string> files;
    Typed at;
    Typed region;
    Typed radius;
    Typed center;
    Typed shape;
    bool world = false;
};

}  // namespace slime
