// Finds x, z and the seed among the names of a table's columns, or of a JSON object's keys.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/text/fields.h"
#include "io/text/numbers.h"

namespace slime {

// What is read from each row. A match is a position with a seed.
enum class Wanted : u8 { positions, matches, seeds };

// Counted from 0. Those that are not wanted are not looked at.
struct ColumnChoice {
    size_t x = 0;
    size_t z = 1;
    size_t seed = 2;

    size_t last(Wanted wanted) const;
};

// Lower-case letters and digits only. Among space-separated names, "Chunk X" stays one name.
std::vector<std::string> columnNames(const Fields& fields);
std::string plainName(std::string_view name);

// The names in a comment such as "z,x,note" or "Format: x y z". Nothing for prose.
std::vector<std::string> namesInComment(std::string_view comment);

// x, y, z or seed, in any of their spellings.
bool isKnownName(std::string_view name);

// Whether a line of words is the header of a list of seeds, and not a text seed.
bool headsSeeds(const Fields& fields);

// Nothing if the names are no header. Throws BadText if they are ambiguous, in other units, or lack
// a part of what is wanted.
std::optional<ColumnChoice> chooseColumns(std::span<const std::string> names, Units units,
                                          Wanted wanted);

}  // namespace slime
