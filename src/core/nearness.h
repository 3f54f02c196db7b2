// The order of positions by their distance from a center.
#pragma once

#include <tuple>

#include "core/outline.h"

namespace slime {

// Two 32-bit positions can be more than 2^32 apart.
using SquaredDistance = __uint128_t;

constexpr SquaredDistance squared(i64 length) {
    return SquaredDistance(__int128_t{length} * length);
}

constexpr u64 kMaxNearest = 1'000'000;

// So many positions, nearest to a center. A search that wants all has a count of 0.
struct Nearest {
    Position center;
    u64 count;

    explicit operator bool() const { return count != 0; }

    SquaredDistance distanceTo(Position at) const {
        return squared(i64{at.x} - center.x) + squared(i64{at.z} - center.z);
    }

    // Nearer ones come first, and ties go by x and then z.
    auto rankOf(Position at) const { return std::tuple(distanceTo(at), at.x, at.z); }

    Position nearestInBounds(const Outline& outline) const {
        return {std::clamp(center.x, outline.northWest.x, outline.southEast.x),
                std::clamp(center.z, outline.northWest.z, outline.southEast.z)};
    }
};

}  // namespace slime
