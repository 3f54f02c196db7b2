#include "core/region.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace slime {
namespace {

constexpr u64 kMostLandmarks = u64{1} << 17;

}  // namespace

Region::Region(Outline outline) : outline_(outline) {
    if (height() > kMaxRegionPositions / width())
        throw std::runtime_error("a region spans at most 1e15 positions, 70 times the world");
    if (outline.shape == Shape::square) {
        size_ = width() * height();
        return;
    }
    columnsPerLandmark_ = divideRoundingUp(width(), kMostLandmarks);
    for (u64 first = 0; first < width(); first += columnsPerLandmark_) {
        landmarks_.push_back(size_);
        for (u64 column = first; column < first + columnsPerLandmark_; ++column)
            size_ += outline_.extentOf(column).height;
    }
}

Region Region::between(Position corner, Position opposite) {
    return Region({{std::min(corner.x, opposite.x), std::min(corner.z, opposite.z)},
                   {std::max(corner.x, opposite.x), std::max(corner.z, opposite.z)},
                   Shape::square});
}

Region Region::around(Position center, u32 radius, Shape shape) {
    const auto moved = [](i32 coordinate, i64 distance) {
        if (!std::in_range<i32>(coordinate + distance))
            throw std::runtime_error("the region leaves the 32-bit range of chunk coordinates");
        return i32(coordinate + distance);
    };
    const i64 reach = radius;
    return Region({{moved(center.x, -reach), moved(center.z, -reach)},
                   {moved(center.x, reach), moved(center.z, reach)},
                   shape});
}

Span Region::spanOf(u64 column) const {
    if (outline_.shape == Shape::square) return {column * height(), height()};
    u64 first = landmarks_[column / columnsPerLandmark_];
    for (u64 before = column - column % columnsPerLandmark_; before < column; ++before)
        first += outline_.extentOf(before).height;
    return {first, outline_.extentOf(column).height};
}

std::pair<u64, u64> Region::locate(u64 number) const {
    if (outline_.shape == Shape::square) return {number / height(), number % height()};
    const u32 landmark =
        ownerOf(number, u32(landmarks_.size()), [&](u32 i) { return landmarks_[i]; });
    u64 column = landmark * columnsPerLandmark_;
    u64 row = number - landmarks_[landmark];
    for (; column < width() && row >= outline_.extentOf(column).height; ++column)
        row -= outline_.extentOf(column).height;
    return {column, row};
}

Position Region::at(u64 number) const {
    const auto [column, row] = locate(number);
    return outline_.at(u32(column), u32(outline_.extentOf(column).firstRow + row));
}

std::vector<Column> Region::columns(u64 first, u32 count, size_t maxColumns) const {
    auto [column, row] = locate(first);
    std::vector<Column> found;
    for (u32 next = 0; next < count && found.size() < maxColumns;) {
        const Extent extent = outline_.extentOf(column);
        if (row >= extent.height) {
            row -= extent.height;
            ++column;
            continue;
        }
        const auto taken =
            u32(std::min({extent.height - row, u64{count - next}, u64{kTallestColumn}}));
        found.push_back({outline_.at(u32(column), u32(extent.firstRow + row)), taken, next});
        next += taken;
        row += taken;
    }
    return found;
}

}  // namespace slime
