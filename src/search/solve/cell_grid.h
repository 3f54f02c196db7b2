// A cell's input is the seed plus a term for its column and a term for its row. So where some rows
// of a pattern all have slime cells in the same columns, the sieve is ANDed once for each column,
// and that result once for each row: ten steps for a 5x5, and not 25.
#pragma once

#include <array>

#include "search/solve/placement.h"

namespace slime {

struct CellGrid {
    // After a 5x5, so few roots are left that the other cells cost nothing.
    static constexpr u32 kLongestSide = 5;

    u32 width;
    u32 height;
    std::array<i32, kLongestSide> dx;
    std::array<i32, kLongestSide> dz;
    // Whether no slime cell lies outside it.
    bool isWhole;

    // The one with the most cells, as far as a quick search can tell.
    static CellGrid of(const Pattern& pattern);

    // Whether it beats sieving cell by cell.
    constexpr bool pays() const { return width * height >= (isWhole ? 12 : 20); }

    // How far a column's roots lie from the first column's, and a row's from the first row's.
    HOST_DEVICE constexpr u32 columnShift(Position at, u32 column) const {
        return rootOf(termX(addWrapping(at.x, dx[column])) - termX(addWrapping(at.x, dx[0])));
    }
    HOST_DEVICE constexpr u32 rowShift(Position at, u32 row) const {
        return rootOf(termZ(addWrapping(at.z, dz[row])) - termZ(addWrapping(at.z, dz[0])));
    }

    // How far the root of its first cell lies from cell 0's.
    HOST_DEVICE constexpr u32 firstShift(const Placement& placed) const {
        return rootOf(termX(addWrapping(placed.at.x, dx[0])) +
                      termZ(addWrapping(placed.at.z, dz[0])) - placed.term(0));
    }
};

}  // namespace slime
