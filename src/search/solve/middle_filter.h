// The tuned search's two filters. Two cells that fit one arc are at most an arc apart, and that
// rejects a job's 2^17 middles in bulk. docs/internals/method.md derives both.
//
//   bit of the middle   16 15 | 14 13 12 11 | 10 9 8 7 6 | 5 4 3 2 1 0
//                       ------ head --------|----------- tail --------
//                             |segment |    | mask bit   | mask number
//
// The tail filter keeps a tail that passes in any segment. The head filter finishes what is left.
#pragma once

#include <array>
#include <type_traits>

#include "search/solve/placement.h"

namespace slime {

constexpr u32 kTailBits = 11;
constexpr u32 kTailCount = 1U << kTailBits;
constexpr u32 kTailMasks = 64;
constexpr u32 kHeadCount = kMiddleCount / kTailCount;
constexpr u32 kQuadrantLength = 1U << 15;
constexpr u32 kBinShift = 26;
constexpr u32 kBins = 64;
constexpr u32 kMostSegments = 8;

// More pairs than this cost more than they remove.
constexpr u32 kMaxPairs = 16;

// Where bits of the scramble are alike, an angle is linear in those bits of the middle. This is the
// scramble as it would be if it went on for ever as it is at `bit`.
HOST_DEVICE constexpr u32 linearFrom(u32 bit, SlimeRule rule) {
    return u32(i32(rule.middleScramble() << (31 - bit)) >> (31 - bit));
}

// For other slime seeds, the tail table lets every tail through.
constexpr bool hasTailFilter(SlimeRule rule) {
    return (linearFrom(kTailBits, rule) ^ rule.middleScramble()) % kQuadrantLength == 0;
}

// The angle that the tail table leaves to its user. Mask numbers that are 32 apart share it.
HOST_DEVICE constexpr u32 linearLead(SlimeRule rule, u32 from, u32 to) {
    return ((to ^ linearFrom(5, rule)) - (from ^ linearFrom(5, rule))) * kAnglePerMiddle;
}

// A bit is set if any angle of the bin passes, so a table can only let extra middles through.
struct FilterTables {
    std::array<u32, (kTailCount / kTailMasks + 1) * kBins> tails{};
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

// A cell's place on the circle of middles, with its number in the low bits.
HOST_DEVICE constexpr u32 placeOf(CellAngle cell, u32 number) {
    return cell.offset << (32 - kMiddleBits) | number;
}

// The number of the cell that comes next after `place`. It reads the places in fours.
HOST_DEVICE inline u32 nextOnCircle(const u32* places, u32 count, u32 place) {
    u32 least = ~0U;
    for (u32 first = 0; first < count; first += 4)
        for (u32 k = 0; k < 4; ++k) least = std::min(least, places[first + k] + ~place);
    return (least - ~place) % kMaxFilterCells;
}

HOST_DEVICE constexpr u32 gapOf(CellAngle from, CellAngle to) {
    return (to.offset - from.offset) % kMiddleCount;
}

// Two cells that are neighbours on that circle. Wherever both middles lie in one quadrant, the
// angle between them depends on the tail alone.
struct TailPair {
    // Their offsets, less than kTailCount apart. The rest of the gap is in `base`.
    u32 from;
    u32 to;
    u32 base;

    HOST_DEVICE static constexpr TailPair of(SlimeRule rule, CellAngle from, CellAngle to) {
        const u32 gap = gapOf(from, to);
        const u32 tops = (to.offset - from.offset - gap) * rule.topDirection();
        const bool isRising = (linearFrom(kTailBits, rule) >> kTailBits & 1) == 0;
        const u32 heads = (gap - gap % kTailCount) * (isRising ? 1 : ~0U);
        const u32 first = from.offset % kTailCount;
        return {first, first + gap % kTailCount,
                to.base - from.base + (tops + heads) * kAnglePerMiddle};
    }
};

struct alignas(16) CellPair : TailPair {
    // The segments throughout which it holds, a bit each.
    u16 segments;
    u16 gap;

    // A shorter gap holds in more segments, so such pairs are taken first.
    HOST_DEVICE constexpr bool isShort(u32 cellCount) const {
        return gap * cellCount < kMiddleCount;
    }
};

// The middle's low 15 bits are cut into kSegments equal parts.
template <u32 kSegments>
HOST_DEVICE constexpr CellPair pairUp(SlimeRule rule, CellAngle from, CellAngle to) {
    constexpr u32 kLength = kQuadrantLength / kSegments;
    const u32 gap = gapOf(from, to);
    const u32 room = kQuadrantLength - std::min(gap + from.offset % kLength, u32{kQuadrantLength});
    const u32 fromQuadrantStart = (1U << room / kLength) - 1;
    const u32 twice = fromQuadrantStart | fromQuadrantStart << kSegments;
    return {TailPair::of(rule, from, to),
            u16((twice >> from.offset / kLength % kSegments) % (1U << kSegments)), u16(gap)};
}

// Calls work(std::integral_constant) for 2, 4 or 8 segments.
template <class Work>
HOST_DEVICE auto withSegments(u32 count, Work work) {
    if (count == 2) return work(std::integral_constant<u32, 2>());
    if (count == 4) return work(std::integral_constant<u32, 4>());
    return work(std::integral_constant<u32, kMostSegments>());
}

HOST_DEVICE constexpr u32 tailAt(u32 mask, u32 bit) { return mask + bit * kTailMasks; }

// The entry of FilterTables::tails for this pair and mask number.
HOST_DEVICE constexpr u32 tailEntry(SlimeRule rule, TailPair pair, u32 mask) {
    const u32 lead = pair.base + linearLead(rule, mask % 32 + pair.from, mask % 32 + pair.to);
    const u32 row = (mask + pair.to) / kTailMasks - (mask + pair.from) / kTailMasks;
    return row * kBins + (lead >> kBinShift);
}

// An entry's bits are those of the pair's first cell. Rotating right by this makes them cell 0's.
HOST_DEVICE constexpr u32 tailRotation(TailPair pair, u32 mask) {
    return (mask + pair.from) / kTailMasks;
}

// The heads with which every cell may share an arc with cell 0 at this tail. It asks for the cells
// in fours, and so for up to three past the last.
template <class CellAt>
HOST_DEVICE u64 filterHeads(SlimeRule rule, CellAt cellAt, u32 count, u32 tail,
                            const FilterTables& tables) {
    const u32 firstAngle = cellAt(0).at(rule, tail);
    u64 heads = ~u64{0};
    for (u32 first = 1; first < count && heads != 0; first += 4) {
        for (u32 k = 0; k < 4; ++k) {
            const CellAngle cell = cellAt((first + k) % kMaxFilterCells);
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

// All that follows the tail filter.
template <class TopSearch>
HOST_DEVICE void searchHeads(const PatternView& pattern, const CellAngle* cells, u32 tail,
                             const FilterTables& tables, u32 arc, TopSearch& tops) {
    const u32 count = pattern.filterCount();
    u64 heads =
        filterHeads(pattern.rule, [&](u32 cell) { return cells[cell]; }, count, tail, tables);
    for (; heads != 0; heads &= heads - 1) {
        const u32 middle = middleAt(tail, lowestBit(heads));
        tops.take(middle, fitArc(pattern.rule, cells, count, middle, arc), count);
    }
}

}  // namespace slime
