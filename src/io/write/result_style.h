// How the user wants a result to be printed.
#pragma once

#include <string>

#include "math/integers.h"

namespace slime {

enum class Format : u8 { csv, jsonl, seeds, json, excel, table, xaero, voxelmap, journeymap };

struct ResultStyle {
    Format format = Format::csv;
    // In place of each seed, the 64-bit seeds that the game can roll.
    bool fullSeeds = false;

    bool isCsv() const { return format == Format::csv || format == Format::excel; }
    // These two list distinct seeds in ascending order, so they hold them all until the end.
    bool holdsSeeds() const { return format == Format::seeds || format == Format::json; }
    bool listsPlaces() const { return format >= Format::table; }

    // A spreadsheet rounds a long number, but not a formula that gives text.
    std::string seedText(i64 seed) const {
        return format == Format::excel ? "=\"" + std::to_string(seed) + '"' : std::to_string(seed);
    }
};

}  // namespace slime
