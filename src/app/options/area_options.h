// The options that say where to search.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"

namespace slime {

constexpr const char* kAreaHeading = "Where (FILE, or one of these)";

struct AreaOptions : TypedArea {
    void addTo(const Command& command);
    // Its area and its landmark. Reads the files.
    void readInto(SearchSettings& settings, const CommonOptions& common) const;
    i64 ways() const { return TypedArea::ways() + i64{!files.empty()}; }

    std::vector<std::string> files;
};

}  // namespace slime
