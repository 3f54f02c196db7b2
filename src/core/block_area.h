// A rectangle, circle or diamond of blocks, in which a player may stand.
#pragma once

#include <cstdlib>
#include <stdexcept>

#include "core/coordinates.h"
#include "core/region.h"

namespace slime {

// A circle or a diamond has bounds with equal and odd sides. Edges belong to the area.
struct BlockArea {
    Block northWest;
    Block southEast;
    Shape shape = Shape::square;

    bool contains(Block block) const {
        if (block.x < northWest.x || block.x > southEast.x || block.z < northWest.z ||
            block.z > southEast.z)
            return false;
        if (shape == Shape::square) return true;
        const i64 dx = std::abs(block.x - middle().x);
        const i64 dz = std::abs(block.z - middle().z);
        return shape == Shape::circle ? dx * dx + dz * dz <= radius() * radius()
                                      : dx + dz <= radius();
    }

    bool touches(Position chunk) const {
        const Block corner = cornerOfChunk(chunk);
        return contains({std::clamp(middle().x, corner.x, corner.x + kBlocksPerChunk - 1),
                         std::clamp(middle().z, corner.z, corner.z + kBlocksPerChunk - 1)});
    }

    bool covers(Position chunk) const {
        const auto [x, z] = cornerOfChunk(chunk);
        constexpr i64 kLast = kBlocksPerChunk - 1;
        return contains({x, z}) && contains({x + kLast, z}) && contains({x, z + kLast}) &&
               contains({x + kLast, z + kLast});
    }

    // Every chunk that it touches, and at a slanted edge a few more. Throws as a Region does.
    Region chunks() const {
        if (!std::in_range<i32>(std::min(northWest.x, northWest.z) >> 4) ||
            !std::in_range<i32>(std::max(southEast.x, southEast.z) >> 4))
            throw std::runtime_error("the region leaves the 32-bit range of chunk coordinates");
        if (shape == Shape::square) return Region::between(chunkOf(northWest), chunkOf(southEast));
        return Region::around(chunkOf(middle()), u32(radius() / kBlocksPerChunk + 3), shape);
    }

private:
    Block middle() const {
        return {(northWest.x + southEast.x) >> 1, (northWest.z + southEast.z) >> 1};
    }
    i64 radius() const { return (southEast.x - northWest.x) / 2; }
};

}  // namespace slime
