// Finds x and z among the names of a table's columns, or of a JSON object's keys.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/fields.h"
#include "io/numbers.h"

namespace slime {

// Counted from 0.
struct ColumnChoice {
    size_t x;
    size_t z;
};

// Lower-case letters and digits only. Among space-separated names, "Chunk X" stays one name.
std::vector<std::string> columnNames(const Fields& fields);
std::string plainName(std::string_view name);

// The names in a comment such as "z,x,note" or "Format: x y z". Nothing for prose.
std::vector<std::string> namesInComment(std::string_view comment);

// x, y, z or seed, in any of their spellings.
bool isKnownName(std::string_view name);

// Nothing if an x or a z is missing. Throws BadText if the names are ambiguous or in other units.
std::optional<ColumnChoice> chooseColumns(std::span<const std::string> names, Units units);

}  // namespace slime
