// A pattern laid at a position, and the exact test of a seed against it.
#pragma once

#include "core/pattern.h"
#include "core/position.h"
#include "math/angle.h"

namespace slime {

// The filters look at this many slime cells at most. Any subset of them is a sound filter.
constexpr u32 kMaxFilterCells = 32;

// Slime cells come first. Roots, middles and tops are those of cell 0's input.
struct PatternView {
    const Cell* cells;
    u32 slimeCount;
    u32 cellCount;
    SlimeRule rule;

    static PatternView of(const Pattern& pattern, SlimeRule rule) {
        return {pattern.cells().data(), u32(pattern.slime().size()), u32(pattern.cells().size()),
                rule};
    }

    HOST_DEVICE constexpr u32 filterCount() const {
        return std::min(slimeCount, u32{kMaxFilterCells});
    }
};

// A cell's input is the seed plus its term.
struct Placement {
    PatternView pattern;
    Position at;

    HOST_DEVICE constexpr u64 term(u32 cell) const {
        const Cell offset = pattern.cells[cell];
        return termX(addWrapping(at.x, offset.dx)) + termZ(addWrapping(at.z, offset.dz));
    }
};

// The same with the terms worked out, for code that tests many seeds at one position.
struct TabulatedPlacement {
    PatternView pattern;
    const u64* terms;

    HOST_DEVICE constexpr u64 term(u32 cell) const { return terms[cell]; }
};

// The seed that gives cell 0 this root and middle, and the top 0.
template <class Placed>
HOST_DEVICE u64 seedWith(const Placed& placed, u32 root, u32 middle) {
    return (root + (u64{middle} << kRootBits) - placed.term(0)) & kSeedMask;
}

template <class Placed>
HOST_DEVICE u32 angleOf(const Placed& placed, u64 seed, u32 cell) {
    return angleOf(placed.pattern.rule, seed + placed.term(cell));
}

// The cell count if there is none.
template <class Placed>
HOST_DEVICE u32 firstWrongCell(const Placed& placed, u64 seed) {
    u32 cell = 0;
    while (cell < placed.pattern.cellCount &&
           placed.pattern.rule.isSlime(seed + placed.term(cell)) ==
               (cell < placed.pattern.slimeCount)) {
        ++cell;
    }
    return cell;
}

template <class Placed>
HOST_DEVICE bool showsPattern(const Placed& placed, u64 seed) {
    return firstWrongCell(placed, seed) == placed.pattern.cellCount;
}

}  // namespace slime
