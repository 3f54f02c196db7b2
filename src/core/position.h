// Where a pattern lies: single positions, their classes, and columns of a region.
#pragma once

#include "math/integers.h"

namespace slime {

// A pattern's north-west corner, in chunks.
struct Position {
    i32 x;
    i32 z;

    bool operator==(const Position&) const = default;
};

// Positions with the same (x mod 2^16, z mod 2^17) have the same roots.
HOST_DEVICE constexpr u64 classKeyOf(Position at) {
    return (u64{u32(at.x) & 0xFFFF} << 17) | (u32(at.z) & 0x1FFFF);
}

// Tall enough to pay for its row sets many times over, and short enough to share out evenly.
constexpr u32 kTallestColumn = 2048;

// `height` positions from `north` towards +z, and at most kTallestColumn except in a row join. A
// batch numbers its positions; these start at `first`.
struct Column {
    Position north;
    u32 height;
    u32 first;

    HOST_DEVICE constexpr Position at(u32 row) const {
        return {north.x, addWrapping(north.z, i32(row))};
    }
};

// The last index below `count` whose start is at most `item`. Starts ascend from 0.
template <class StartOf>
HOST_DEVICE u32 ownerOf(u64 item, u32 count, StartOf startOf) {
    u32 owner = 0;
    while (count > 1) {
        const u32 half = count / 2;
        if (startOf(owner + half) <= item) owner += half;
        count -= half;
    }
    return owner;
}

}  // namespace slime
