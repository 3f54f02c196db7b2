// Keeps the sites of a list apart.
#pragma once

#include <map>
#include <tuple>

#include "core/position.h"

namespace slime {

class Spacing {
public:
    explicit Spacing(u32 apart) : apart_(apart) {}

    // Whether a place that was taken in this world is less far off than `apart` in both x and z.
    bool isNearTaken(i64 world, Position at) const {
        if (apart_ <= 1) return false;
        // The cell itself is the likeliest, and comes first.
        for (i64 i = 0; i < 9; ++i) {
            const auto other = grid_.find(
                {world, cellOf(at.x) + (i + 4) % 9 / 3 - 1, cellOf(at.z) + (i + 4) % 3 - 1});
            if (other != grid_.end() && std::abs(i64{other->second.x} - at.x) < apart_ &&
                std::abs(i64{other->second.z} - at.z) < apart_)
                return true;
        }
        return false;
    }

    bool takeIfFree(i64 world, Position at) {
        if (isNearTaken(world, at)) return false;
        if (apart_ > 1) grid_[{world, cellOf(at.x), cellOf(at.z)}] = at;
        return true;
    }

private:
    i64 cellOf(i32 coordinate) const { return (coordinate + (i64{1} << 31)) / apart_; }

    u32 apart_;
    // A cell has room for only one.
    std::map<std::tuple<i64, i64, i64>, Position> grid_;
};

}  // namespace slime
