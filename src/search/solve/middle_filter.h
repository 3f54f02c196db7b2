// The tuned search's two filters. Two cells that fit one arc are at most an arc apart, and that
// rejects a job's 2^17 middles in bulk. docs/internals/method.md derives both.
//
//   bit of the middle   16 15 | 14 13 12 11 | 10 9 8 7 6 | 5 4 3 2 1 0
//                       ------ head --------|----------- tail --------
//                             | segment     | mask bit   | mask number
//
// The tail filter works on one segment at a time. The head filter finishes each tail that is left.
#pragma once

#include <array>

#include "search/solve/placement.h"

namespace slime {

constexpr u32 kTailBits = 11;
constexpr u32 kTailCount = 1U << kTailBits;
constexpr u32 kTailMasks = 64;
constexpr u32 kHeadCount = kMiddleCount / kTailCount;
constexpr u32 kQuadrantLength = 1U << 15;
constexpr u32 kBinShift = 26;
constexpr u32 kBins = 64;

// More pairs than this cost more than they remove.
constexpr u32 kMaxPairs = 12;

// Where bits 11 to 14 of the scramble are all alike, an angle is linear in those bits of the
// middle. This is the scramble as it would be if that went on for ever.
HOST_DEVICE constexpr u32 linearScramble(SlimeRule rule) {
    return u32(i32(rule.middleScramble() << (31 - kTailBits)) >> (31 - kTailBits));
}

// A bit is set if any angle of the bin passes, so a table can only let extra middles through.
struct FilterTables {
    std::array<u32, 32 * kBins> tails{};
    std::array<u64, kHeadCount * kBins> heads{};
};

// For a rule that is not linear, the tail filter lets everything through.
const FilterTables& filterTables(SlimeRule rule, u32 arc);

// A cell's angle as a function of the job's middle.
struct alignas(8) CellAngle {
    u32 offset;
    u32 base;

    // `input` is the cell's at the middle 0.
    HOST_DEVICE static constexpr CellAngle of(SlimeRule rule, u64 input) {
        const u32 offset = u32(input >> kRootBits);
        return {offset, angleOf(rule, input) - (offset ^ rule.middleScramble()) * kAnglePerMiddle};
    }

    HOST_DEVICE constexpr u32 at(SlimeRule rule, u32 middle) const {
        return base + ((middle + offset) ^ rule.middleScramble()) * kAnglePerMiddle;
    }
};

// Past the last filter cell it repeats cell 0, which filters nothing.
template <class Placed>
HOST_DEVICE CellAngle cellAngle(const Placed& placed, u32 root, u32 cell) {
    return CellAngle::of(
        placed.pattern.rule,
        seedWith(placed, root, 0) + placed.term(cell < placed.pattern.filterCount() ? cell : 0));
}

// The middles whose low 15 bits lie in [begin, begin + length). Shorter segments keep more cells
// steady, but there are more of them to filter.
struct Segment {
    u32 begin;
    u32 length;

    // A steady cell's own middle stays within one quadrant of 2^15 over the whole segment.
    HOST_DEVICE constexpr bool isSteady(CellAngle cell) const {
        return withinQuadrant(cell) + length <= kQuadrantLength;
    }
    HOST_DEVICE constexpr u32 quadrant(CellAngle cell) const {
        return (begin + cell.offset) / kQuadrantLength % 4;
    }
    HOST_DEVICE constexpr u32 withinQuadrant(CellAngle cell) const {
        return (begin + cell.offset) % kQuadrantLength;
    }

    HOST_DEVICE constexpr u64 heads() const {
        const u64 inOneQuadrant = ((1U << length / kTailCount) - 1) << begin / kTailCount;
        return inOneQuadrant * 0x0001000100010001;
    }
};

// Two steady cells of one quadrant. The angle between them depends on the tail alone.
struct alignas(16) CellPair {
    u32 offset;
    u32 gap;
    u32 base;
};

HOST_DEVICE constexpr CellPair pairUp(SlimeRule rule, Segment segment, CellAngle from,
                                      CellAngle to) {
    const u32 gap = segment.withinQuadrant(to) - segment.withinQuadrant(from);
    const u32 tops = (to.offset - from.offset - gap) * rule.topDirection();
    return {from.offset, gap, to.base - from.base + tops * kAnglePerMiddle};
}

HOST_DEVICE constexpr u32 tailAt(u32 mask, u32 bit) { return mask + bit * kTailMasks; }

// The entry of FilterTables::tails for this pair and mask number.
HOST_DEVICE constexpr u32 tailEntry(SlimeRule rule, CellPair pair, u32 mask) {
    const u32 from = (mask + pair.offset) % kTailMasks;
    const u32 to = from + pair.gap;
    const u32 lead =
        pair.base + ((to ^ linearScramble(rule)) - (from ^ linearScramble(rule))) * kAnglePerMiddle;
    return to / kTailMasks % 32 * kBins + (lead >> kBinShift);
}

// An entry's bits are those of the pair's first cell. Rotating right by this makes them cell 0's.
HOST_DEVICE constexpr u32 tailRotation(CellPair pair, u32 mask) {
    return (mask + pair.offset) / kTailMasks;
}

// The segment's heads with which every cell may share an arc with cell 0 at this tail.
HOST_DEVICE inline u64 filterHeads(SlimeRule rule, const CellAngle* cells, u32 count, u32 tail,
                                   Segment segment, const FilterTables& tables) {
    const u32 firstAngle = cells[0].at(rule, tail);
    u64 heads = segment.heads();
    for (u32 first = 1; first < count && heads != 0; first += 4) {
        for (u32 k = 0; k < 4; ++k) {
            const CellAngle cell = cells[(first + k) % kMaxFilterCells];
            const u32 row = (tail + cell.offset) / kTailCount % kHeadCount;
            heads &= tables.heads[row * kBins + ((cell.at(rule, tail) - firstAngle) >> kBinShift)];
        }
    }
    return heads;
}

HOST_DEVICE constexpr u32 middleAt(u32 tail, u32 head) { return tail + head * kTailCount; }

// The exact test on the filter cells.
HOST_DEVICE constexpr AngleWindow fitArc(SlimeRule rule, const CellAngle* cells, u32 count,
                                         u32 middle, u32 arc) {
    const u32 firstAngle = cells[0].at(rule, middle);
    AngleWindow window(arc);
    for (u32 cell = 1; cell < count && !window.empty(); ++cell)
        window.keepOnArc(cells[cell].at(rule, middle) - firstAngle);
    return window;
}

}  // namespace slime
