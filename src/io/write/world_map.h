// A rectangle of one world's chunks, with what its drawings say about it.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/position.h"
#include "io/text/seeds.h"
#include "io/write/place_list.h"
#include "world/biomes.h"

namespace slime {

constexpr u32 kMaxMapSide = 1024;

// On the highest floor, where it is widest.
struct FarmRange {
    Block stand;
    // In blocks.
    double innerRadius;
    double outerRadius;
};

// The north or the west side of a chunk, which may lie just beyond the map.
struct ChunkEdge {
    u32 column;
    u32 row;
    bool isAcross;
};

// It must lie within the 32-bit range.
struct WorldMap {
    Seed seed;
    SlimeRule rule;
    Position corner;
    u32 width;
    // From north to south, as a pattern's: # is slime, and . is not.
    std::vector<std::string> rows = {};
    // What is marked, in a line or two. The marked chunks go row by row, and are empty for none.
    std::vector<std::string> subject = {};
    std::vector<bool> marked = {};
    std::optional<FarmRange> range = {};
    // At one height, row by row, with so many samples along each side of a chunk. Empty unless they
    // are to be drawn, and some have no slimes.
    std::vector<world::Biome> biomes = {};
    u32 biomeSamples = 1;
    i32 biomeY = 0;

    u32 height() const { return u32(rows.size()); }
    i64 chunkX(u32 column) const { return i64{corner.x} + column; }
    i64 chunkZ(u32 row) const { return i64{corner.z} + row; }

    // Chunks beyond the map are never marked.
    void mark(u32 column, u32 row);
    bool isMarked(u32 column, u32 row) const;
    // Between marked chunks and others.
    std::vector<ChunkEdge> outline() const;
    // That of a sample.
    world::Biome biomeAt(size_t column, size_t row) const {
        return biomes.empty() ? world::Biome::other : biomes[row * width * biomeSamples + column];
    }
    // Such as "the deep dark at y = -63", for those that the map has.
    std::string lostBiomes() const;
    // To the middle of the block.
    std::pair<double, double> blocksFromCorner(Block block) const;

    // "Seed 1234", or "Bedrock edition".
    std::string title() const;
    // The seed, the chunks, the blocks, how much is slime, and the subject.
    std::vector<std::string> caption() const;
    // To the middle, on Chunkbase.
    std::string link() const;
    // The most characters that a column's or a row's block coordinate takes.
    size_t widestX() const;
    size_t widestZ() const;
};

std::string plainRows(const WorldMap& map);
// As CSV.
void writeSlimeChunks(const WorldMap& map, bool withBlocks, Output& output);
// With chunk and block coordinates, the caption and the link.
std::string terminalDrawing(const WorldMap& map, bool inColour);
std::string svgDrawing(const WorldMap& map);
std::string pngDrawing(const WorldMap& map);

}  // namespace slime
