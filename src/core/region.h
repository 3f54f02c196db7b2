// A rectangle, circle or diamond of positions, numbered by x and then by z. It is never listed.
#pragma once

#include <utility>
#include <vector>

#include "core/outline.h"

namespace slime {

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
    const Outline& outline() const { return outline_; }
    Position northWest() const { return outline_.northWest; }
    Position southEast() const { return outline_.southEast; }
    u64 width() const { return outline_.width(); }
    u64 height() const { return outline_.height(); }

    // Of the positions at one x, counted from the west side.
    Span spanOf(u64 column) const;

    Position at(u64 number) const;

    // The `count` positions from number `first` on. Stops short at `maxColumns`. Indices count from
    // 0.
    std::vector<Column> columns(u64 first, u32 count, size_t maxColumns) const;

private:
    explicit Region(Outline outline);

    // The column of a position, and how many positions of that column come before it.
    std::pair<u64, u64> locate(u64 number) const;

    Outline outline_;
    u64 size_ = 0;
    // For circles and diamonds: the number of the first position in every so many columns.
    std::vector<u64> landmarks_;
    u64 columnsPerLandmark_ = 1;
};

}  // namespace slime
