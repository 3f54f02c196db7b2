#include "core/region.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace slime {
namespace {

constexpr u64 kColumnsPerLandmark = 32;

// Exact, since a radius within the limit keeps the square far below 2^52.
i64 floorOfRoot(i64 square) { return i64(std::sqrt(double(square))); }

}  // namespace

Region::Region(Position northWest, Position southEast, Shape shape)
    : northWest_(northWest), southEast_(southEast), shape_(shape) {
    if (height() > kMaxRegionPositions / width())
        throw std::runtime_error("a region spans at most 1e15 positions, 70 times the world");
    if (shape == Shape::square) {
        size_ = width() * height();
        return;
    }
    for (u64 column = 0; column < width(); ++column) {
        if (column % kColumnsPerLandmark == 0) landmarks_.push_back(size_);
        size_ += extentOf(column).height;
    }
}

Region Region::between(Position corner, Position opposite) {
    return {{std::min(corner.x, opposite.x), std::min(corner.z, opposite.z)},
            {std::max(corner.x, opposite.x), std::max(corner.z, opposite.z)},
            Shape::square};
}

Region Region::around(Position center, u32 radius, Shape shape) {
    const auto moved = [](i32 coordinate, i64 distance) {
        if (!std::in_range<i32>(coordinate + distance))
            throw std::runtime_error("the region leaves the 32-bit range of chunk coordinates");
        return i32(coordinate + distance);
    };
    const i64 reach = radius;
    return {{moved(center.x, -reach), moved(center.z, -reach)},
            {moved(center.x, reach), moved(center.z, reach)},
            shape};
}

Region::Extent Region::extentOf(u64 column) const {
    if (shape_ == Shape::square) return {northWest_.z, height()};
    const auto radius = i64(width() / 2);
    const i64 dx = std::abs(i64(column) - radius);
    const i64 reach =
        shape_ == Shape::circle ? floorOfRoot(radius * radius - dx * dx) : radius - dx;
    return {northWest_.z + radius - reach, u64(2 * reach + 1)};
}

bool Region::contains(Position at) const {
    if (at.x < northWest_.x || at.x > southEast_.x) return false;
    const Extent extent = extentOf(u64(i64{at.x} - northWest_.x));
    return u64(at.z - extent.north) < extent.height;
}

Span Region::spanOf(u64 column) const {
    if (shape_ == Shape::square) return {column * height(), height()};
    u64 first = landmarks_[column / kColumnsPerLandmark];
    for (u64 before = column - column % kColumnsPerLandmark; before < column; ++before)
        first += extentOf(before).height;
    return {first, extentOf(column).height};
}

std::vector<Column> Region::columns(u64 first, u32 count, size_t maxColumns) const {
    u64 column = first / height();
    u64 row = first % height();
    if (shape_ != Shape::square) {
        const u32 landmark =
            ownerOf(first, u32(landmarks_.size()), [&](u32 i) { return landmarks_[i]; });
        column = landmark * kColumnsPerLandmark;
        row = first - landmarks_[landmark];
    }
    std::vector<Column> found;
    for (u32 next = 0; next < count && found.size() < maxColumns;) {
        const Extent extent = extentOf(column);
        if (row >= extent.height) {
            row -= extent.height;
            ++column;
            continue;
        }
        const auto taken =
            u32(std::min({extent.height - row, u64{count - next}, u64{kTallestColumn}}));
        found.push_back(
            {{i32(northWest_.x + i64(column)), i32(extent.north + i64(row))}, taken, next});
        next += taken;
        row += taken;
    }
    return found;
}

}  // namespace slime
