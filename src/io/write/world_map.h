// A rectangle of one world's chunks, with what its drawings say about it.
#pragma once

#include <string>
#include <vector>

#include "core/position.h"
#include "io/text/seeds.h"
#include "io/write/place_list.h"

namespace slime {

constexpr u32 kMaxMapSide = 1024;

// It must lie within the 32-bit range.
struct WorldMap {
    Seed seed;
    Position corner;
    u32 width;
    // From north to south, as a pattern's: # is slime, and . is not.
    std::vector<std::string> rows = {};

    u32 height() const { return u32(rows.size()); }
    i64 chunkX(u32 column) const { return i64{corner.x} + column; }
    i64 chunkZ(u32 row) const { return i64{corner.z} + row; }

    // The seed, the chunks, the blocks, and how much is slime.
    std::vector<std::string> caption() const;
    // To the middle, on Chunkbase.
    std::string link() const;
    // The most characters that a column's or a row's block coordinate takes.
    size_t widestX() const;
    size_t widestZ() const;
};

std::string plainRows(const WorldMap& map);
// With chunk and block coordinates, the caption and the link.
std::string terminalDrawing(const WorldMap& map, bool inColour);
std::string svgDrawing(const WorldMap& map);

}  // namespace slime
