// How a manifest names the positions of its query.
#pragma once

#include <fmt/format.h>

#include <array>

#include "core/where.h"
#include "io/journal/checksum.h"

namespace slime {

// A region's shape and corners, or the number and checksum of a list's positions.
inline std::string identityOf(const Where& where) {
    if (const Region* region = where.region()) {
        constexpr std::array kShapes = {"rectangle", "circle", "diamond"};
        return fmt::format("the {} from {},{} to {},{}",
                           kShapes.at(size_t(region->outline().shape)), region->northWest().x,
                           region->northWest().z, region->southEast().x, region->southEast().z);
    }
    u64 checksum = kEmptyChecksum;
    for (const auto [x, z] : *where.positions()) {
        checksum = checksumOf(" ", checksumOf(fmt::format_int(x).c_str(), checksum));
        checksum = checksumOf("\n", checksumOf(fmt::format_int(z).c_str(), checksum));
    }
    return fmt::format("a list of {} with the hash {:016x}", where.size(), checksum);
}

}  // namespace slime
