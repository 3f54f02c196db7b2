// Lines that say for themselves what their numbers are: the game's own, waypoints, and "x=3 z=5".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/text/numbers.h"

namespace slime {

// A row with a header of its own. A line that is known to hold no position has neither.
struct PlayerNote {
    std::vector<std::string> names;
    std::vector<std::string> values;
    // Where the form of the line settles them.
    std::optional<Units> units = {};
    // How many numbers have no label.
    u32 strayNumbers = 0;
    // For a line of F3, its place among those that the game shows, counted from 1.
    u32 debugLine = 0;
    // It has a height, a dimension or JourneyMap's brackets.
    bool suggestsBlocks = false;
};

// Nothing for any other line. Throws BadText for one that is ambiguous.
std::optional<PlayerNote> parsePlayerNote(std::string_view line);

struct RemarkedPairs {
    std::string pairs;
    std::string remark;
};

// "3:5 the mine" has the pairs "3 5".
RemarkedPairs splitOffRemark(std::string_view line);

}  // namespace slime
