// Which cell a block takes its biome from. Each cell has a point that is moved at random, and the
// block takes the nearest of the eight around it.
#pragma once

#include <array>
#include <limits>

#include "world/random.h"

namespace slime::world {

// A block or a cell.
struct Point3 {
    i64 x;
    i32 y;
    i64 z;

    bool operator==(const Point3&) const = default;
};

// Along x, y and z, in 2,560ths of a block.
using Jitter = std::array<i32, 3>;

constexpr Jitter jitterOf(u64 hashedSeed, Point3 cell) {
    u64 word = hashedSeed;
    const auto stir = [&](u64 value) {
        word = word * (word * 6364136223846793005 + 1442695040888963407) + value;
    };
    for (const i64 value : {cell.x, i64{cell.y}, cell.z, cell.x, i64{cell.y}, cell.z})
        stir(u64(value));
    Jitter jitter{};
    for (i32& along : jitter) {
        along = 9 * (i32(word >> 24 & 1023) - 512);
        stir(hashedSeed);
    }
    return jitter;
}

// Of the eight, that with the least coordinates.
constexpr Point3 firstCellAround(Point3 block) {
    return {(block.x - 2) >> 2, (block.y - 2) >> 2, (block.z - 2) >> 2};
}

// It may lie above or below the world.
template <class JitterOfCell>
Point3 cellOfBlock(Point3 block, JitterOfCell jitterOfCell) {
    const Point3 first = firstCellAround(block);
    Point3 nearest = first;
    i64 least = std::numeric_limits<i64>::max();
    for (i32 corner = 0; corner < 8; ++corner) {
        const Point3 cell{first.x + corner / 4, first.y + corner / 2 % 2, first.z + corner % 2};
        const Jitter jitter = jitterOfCell(cell);
        const i64 dx = 2560 * (block.x - 2 - 4 * cell.x) + jitter[0];
        const i64 dy = 2560 * (block.y - 2 - 4 * cell.y) + jitter[1];
        const i64 dz = 2560 * (block.z - 2 - 4 * cell.z) + jitter[2];
        if (const i64 distance = dx * dx + dy * dy + dz * dz; distance < least) {
            least = distance;
            nearest = cell;
        }
    }
    return nearest;
}

}  // namespace slime::world
