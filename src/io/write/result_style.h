// How the user wants a result to be printed.
#pragma once

#include "math/integers.h"

namespace slime {

enum class Format : u8 { csv, jsonl, seeds, json };

struct ResultStyle {
    Format format = Format::csv;
    // In place of each seed, the 64-bit seeds that the game can roll.
    bool fullSeeds = false;

    // These two list distinct seeds in ascending order, so they hold them all until the end.
    bool holdsSeeds() const { return format == Format::seeds || format == Format::json; }
};

}  // namespace slime
