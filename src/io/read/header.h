// Finds x, z, the seed and what qualifies them among the names of a table's columns, or of a JSON
// object's keys.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/read/row_settings.h"
#include "io/text/fields.h"
#include "io/text/numbers.h"

namespace slime {

// What is read from each row. A match is a position with a seed.
enum class Wanted : u8 { positions, matches, seeds };

constexpr size_t kNoColumn = ~size_t{0};

template <size_t kCount>
constexpr std::array<size_t, kCount> noColumns() {
    std::array<size_t, kCount> columns{};
    columns.fill(kNoColumn);
    return columns;
}

// Counted from 0. Those that are not wanted are not looked at.
struct ColumnChoice {
    size_t x = 0;
    size_t z = 1;
    size_t seed = 2;
    size_t y = kNoColumn;
    // That with the plain name, wanted or not.
    size_t namedSeed = kNoColumn;
    // These change what a row means.
    size_t slime = kNoColumn;
    size_t dimension = kNoColumn;
    size_t pattern = kNoColumn;
    // In the order of kFarmColumns, and of kSettingColumns.
    std::array<size_t, kFarmColumns.size()> farm = noColumns<kFarmColumns.size()>();
    std::array<size_t, kSettingColumns.size()> settings = noColumns<kSettingColumns.size()>();
    // Where the names of x and z settle them.
    std::optional<Units> units = {};
    // Wanted or not.
    bool hasAxes = true;

    ColumnChoice qualifiedBy(std::span<const std::string> names) const;
    // There, a # starts no comment.
    bool holdsDrawing(size_t column) const { return column == pattern || column == settings[1]; }
    bool hasDrawing() const { return std::min(pattern, settings[1]) != kNoColumn; }
    size_t last(Wanted wanted) const;
};

// Lower-case letters and digits only. Among space-separated names, "Chunk X" stays one name.
std::vector<std::string> columnNames(const Fields& fields);
std::string plainName(std::string_view name);

// The names in a comment such as "z,x,note" or "Format: x y z". Nothing for prose.
std::vector<std::string> namesInComment(std::string_view comment);

// slime, dimension or pattern, in any of their spellings.
bool qualifiesRow(std::string_view name);
// Those, or x, y, z or seed.
bool isKnownName(std::string_view name);
bool namesBothAxes(std::span<const std::string> names);

// 1 or 0, yes or no, true or false.
std::optional<bool> asFlag(std::string_view value);

// Whether a line of words is the header of a list of seeds, and not a text seed.
bool headsSeeds(const Fields& fields);

// Nothing if the names are no header. Throws BadText if they are ambiguous, or lack
// a part of what is wanted.
std::optional<ColumnChoice> chooseColumns(std::span<const std::string> names, Units units,
                                          Wanted wanted);

}  // namespace slime
