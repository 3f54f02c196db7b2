// The game's two units. A Position is a chunk, so a Block cannot be taken for one.
#pragma once

#include <variant>

#include "core/position.h"

namespace slime {

constexpr i64 kBlocksPerChunk = 16;

// It lies in a chunk whose coordinates have 32 bits.
struct Block {
    i64 x;
    i64 z;

    bool operator==(const Block&) const = default;
};

constexpr Block cornerOfChunk(Position chunk) {
    return {chunk.x * kBlocksPerChunk, chunk.z * kBlocksPerChunk};
}

constexpr Block middleOfChunk(Position chunk) {
    return {chunk.x * kBlocksPerChunk + kBlocksPerChunk / 2,
            chunk.z * kBlocksPerChunk + kBlocksPerChunk / 2};
}

// A place, and a length, in the unit in which the user gave it.
using Point = std::variant<Position, Block>;
struct Chunks {
    i64 count;
};
struct Blocks {
    i64 count;
};
using Length = std::variant<Chunks, Blocks>;

constexpr Position chunkOf(const Point& point) {
    const Block* block = std::get_if<Block>(&point);
    if (block == nullptr) return std::get<Position>(point);
    return {i32(block->x >> 4), i32(block->z >> 4)};
}

// A chunk stands for its north-west block.
constexpr Block blockOf(const Point& point) {
    const Block* block = std::get_if<Block>(&point);
    return block != nullptr ? *block : cornerOfChunk(std::get<Position>(point));
}

}  // namespace slime
