// The sites of an area in *tiles* of 12 x 12, which groups of any size cut evenly.
#pragma once

#include <bitset>

#include "core/pattern.h"
#include "core/where.h"
#include "search/best_seeds/seed_search.h"

namespace slime {

struct SiteTile {
    // Run directories depend on it.
    static constexpr u32 kSide = 12;

    // Each of its sites is a member of one of these jobs of the root 0. No group is larger than
    // `most`, which must fit a square.
    std::vector<RootJob> groups(BlockSize most) const;

    Position northWest;
    // By column and then row.
    std::bitset<size_t{kSide} * kSide> sites;
};

// Those that have any, from north to south and then from west to east.
std::vector<SiteTile> tilesOf(const Where& where);

}  // namespace slime
