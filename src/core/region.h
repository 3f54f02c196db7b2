// A rectangle, circle or diamond of positions, numbered by x and then by z. It is never listed.
#pragma once

#include <vector>

#include "core/position.h"

namespace slime {

enum class Shape : u8 { square, circle, diamond };

// The chunks inside the world border, on either axis.
constexpr i32 kFirstWorldChunk = -1'874'999;
constexpr i32 kLastWorldChunk = 1'874'998;

// Seventy times the world.
constexpr u64 kMaxRegionPositions = 1'000'000'000'000'000;

// Consecutive positions, by number.
struct Span {
    u64 first;
    u64 count;
};

class Region {
public:
    // Both throw if the region leaves the 32-bit range, or its bounds hold too many positions.
    static Region between(Position corner, Position opposite);
    // The edge belongs to it: a circle has dx^2 + dz^2 <= radius^2, a diamond |dx| + |dz| <=
    // radius.
    static Region around(Position center, u32 radius, Shape shape);

    u64 size() const { return size_; }
    Position northWest() const { return northWest_; }
    Position southEast() const { return southEast_; }
    Shape shape() const { return shape_; }
    u64 width() const { return u64(i64{southEast_.x} - northWest_.x + 1); }
    u64 height() const { return u64(i64{southEast_.z} - northWest_.z + 1); }

    bool contains(Position at) const;
    // Of the positions at one x, counted from the west side.
    Span spanOf(u64 column) const;

    // The `count` positions from number `first` on. Stops short at `maxColumns`. Indices count from
    // 0.
    std::vector<Column> columns(u64 first, u32 count, size_t maxColumns) const;

private:
    struct Extent {
        i64 north;
        u64 height;
    };

    Region(Position northWest, Position southEast, Shape shape);

    Extent extentOf(u64 column) const;

    Position northWest_;
    Position southEast_;
    Shape shape_;
    u64 size_ = 0;
    // For circles and diamonds: the number of the first position in every so many columns.
    std::vector<u64> landmarks_;
};

}  // namespace slime
