// The edge of a region. Columns and rows count from its north-west corner.
#pragma once

#include <cmath>

#include "core/position.h"

namespace slime {

enum class Shape : u8 { square, circle, diamond };

// The rows of one column that lie inside.
struct Extent {
    u64 firstRow;
    u64 height;
};

// A circle or a diamond has bounds with equal and odd sides.
struct Outline {
    Position northWest;
    Position southEast;
    Shape shape = Shape::square;

    bool operator==(const Outline&) const = default;

    HOST_DEVICE u64 width() const { return u64(i64{southEast.x} - northWest.x + 1); }
    HOST_DEVICE u64 height() const { return u64(i64{southEast.z} - northWest.z + 1); }

    HOST_DEVICE Position at(u32 column, u32 row) const {
        return {addWrapping(northWest.x, i32(column)), addWrapping(northWest.z, i32(row))};
    }

    HOST_DEVICE Extent extentOf(u64 column) const {
        if (column >= width()) return {0, 0};
        if (shape == Shape::square) return {0, height()};
        const auto radius = i64(width() / 2);
        const i64 dx = std::max(i64(column) - radius, radius - i64(column));
        // Exact, since a region's limit keeps the square far below 2^52.
        const i64 reach = shape == Shape::circle ? i64(std::sqrt(double(radius * radius - dx * dx)))
                                                 : radius - dx;
        return {u64(radius - reach), u64(2 * reach + 1)};
    }

    HOST_DEVICE bool contains(u64 column, u64 row) const {
        const Extent extent = extentOf(column);
        return row - extent.firstRow < extent.height;
    }

    bool contains(Position position) const {
        return contains(u64(i64{position.x} - northWest.x), u64(i64{position.z} - northWest.z));
    }
};

}  // namespace slime
