// The row join's sets: for one x and one root, the tails at which the cells of a row fit an arc
// with some head. docs/internals/census.md derives what follows.
#pragma once

#include <utility>

#include "search/solve/middle_filter.h"

namespace slime {

// The join takes rows of at least this many cells, and looks at this many at most.
constexpr u32 kFewestRowCells = 5;
constexpr u32 kRowCells = 6;

// The boxes below rest on this rule's scramble, so the join serves no other.
HOST_DEVICE constexpr SlimeRule joinRule() { return SlimeRule(); }

using RowAngles = std::array<CellAngle, kRowCells>;

// One row of a solid block.
struct BlockRow {
    i32 x;
    u32 width;

    // How far a cell's input is from the first cell's. Those past the last repeat the first.
    HOST_DEVICE constexpr u64 lead(u32 cell) const {
        return cell < width ? termX(addWrapping(x, i32(cell))) - termX(x) : 0;
    }

    HOST_DEVICE constexpr CellAngle angle(u32 root, u32 cell) const {
        return CellAngle::of(joinRule(), root + lead(cell));
    }
};

constexpr u32 kRootScramble = rootOf(joinRule().scramble);
constexpr u32 kFieldEnds = ((kRootScramble ^ kRootScramble << 1) | kRootCount) & ~1U;

// Cut a root into fields in which the scramble does not change. The angles between a row's cells
// depend only on which cells carry out of which fields, so the roots of one *box* share a set. This
// is the least root of the box.
HOST_DEVICE constexpr u32 boxOfRoot(u32 root, BlockRow row) {
    u32 corner = root;
    for (u32 begin = 1, end = 2; end <= kRootCount; end *= 2) {
        if ((kFieldEnds & end) == 0) continue;
        u32 emptiest = end;
        for (u32 cell = 0; cell < kRowCells; ++cell)
            emptiest = std::min(emptiest, (root + u32(row.lead(cell))) & (end - begin));
        corner -= emptiest;
        begin = end;
    }
    return corner;
}

// In each field of a box's least root, one of the cells has 0.
constexpr u32 kMostBoxes = [] {
    u32 boxes = 1;
    for (u32 begin = 1, end = 2; end <= kRootCount; end *= 2)
        if ((kFieldEnds & end) != 0) boxes *= std::min(end / std::exchange(begin, end), kRowCells);
    return boxes;
}();

// Four bits of the middle in which the scramble does not change. Until one of the cells carries out
// of them, a step turns all cells alike.
template <u32 kShift>
struct LinearField {
    static constexpr u32 kScrambled = joinRule().middleScramble() >> kShift & 15;
    static_assert(kScrambled == 0 || kScrambled == 15);

    static constexpr u32 kStep = 1U << kShift;

    // The values of the field at which a run starts. The middle's own field must be 0.
    HOST_DEVICE static constexpr u32 runStarts(const RowAngles& row, u32 middle) {
        u32 starts = 0;
        for (const CellAngle cell : row)
            starts |= 1U << (0 - ((middle + cell.offset) >> kShift)) % 16;
        return starts;
    }

    HOST_DEVICE static constexpr u32 runLength(const RowAngles& row, u32 middle) {
        u32 fullest = 0;
        for (const CellAngle cell : row)
            fullest = std::max(fullest, (middle + cell.offset) & (15 * kStep));
        return 16 - fullest / kStep;
    }
};

using Across = LinearField<4>;
using Down = LinearField<kTailBits>;

// The tails with nothing in the field Across.
constexpr u32 kBareTails = kTailCount / 16;

HOST_DEVICE constexpr u32 bareTailAt(u32 index) { return index % 16 + index / 16 * 256; }

// The heads at which the row may fit the arc.
HOST_DEVICE inline u64 likelyHeads(const RowAngles& row, u32 tail, const FilterTables& tables) {
    return filterHeads(
        joinRule(), [&](u32 cell) { return row[cell]; }, kFewestRowCells, tail, tables);
}

// The heads at which a run starts. No other need be tried.
HOST_DEVICE constexpr u64 cornerHeads(const RowAngles& row, u32 tail) {
    return Down::runStarts(row, tail) * u64{0x0001000100010001};
}

HOST_DEVICE constexpr bool rowFits(const RowAngles& row, u32 middle, u32 arc) {
    const u32 first = row[0].at(joinRule(), middle);
    i32 low = 0;
    i32 high = 0;
    for (u32 cell = 1; cell < kRowCells; ++cell) {
        const auto lead = i32(row[cell].at(joinRule(), middle) - first);
        low = std::min(low, lead);
        high = std::max(high, lead);
    }
    return u32(high) - u32(low) <= arc;
}

// The join looks at this many rows of a block at most, and leaves the rest to the exact test.
constexpr u32 kJoinRows = 5;

// From one z to the next of its class, a row's tail gains kZSquareFactor on that of the row above.
// So a set is kept in one order for each distance between two rows, and in that order 32 bits in a
// row stand for 32 z. With a stride of odd * 2^twos, the tails fall into 2^twos cycles, whose words
// take turns.
struct TailOrder {
    static constexpr u32 kCount = 2 * (kJoinRows - 1);
    static constexpr u32 kWords = kTailCount / 32;

    u32 inverseOdd;
    u32 twos;

    HOST_DEVICE static constexpr u32 numberFor(i32 distance) {
        return u32(distance + i32{kJoinRows} - (distance < 0 ? 1 : 2));
    }

    HOST_DEVICE static constexpr TailOrder numbered(u32 number) {
        constexpr auto kInverse = u32(inverseOf(kZSquareFactor));
        constexpr auto kThird = u32(inverseOf(3));
        const bool isNorth = number < kCount / 2;
        const u32 rows = isNorth ? kCount / 2 - number : number + 1 - kCount / 2;
        return {(isNorth ? 0 - kInverse : kInverse) * (rows == 3 ? kThird : 1),
                rows % 2 == 0 ? rows / 2 : 0};
    }

    // These two take a tail times inverseOdd, mod kTailCount.
    HOST_DEVICE constexpr u32 wordOf(u32 scaled) const {
        const u32 cycleBits = (1U << twos) - 1;
        return (scaled / 32 & ~cycleBits) | (scaled & cycleBits);
    }
    HOST_DEVICE constexpr u32 bitOf(u32 scaled) const { return (scaled >> twos) % 32; }
    HOST_DEVICE constexpr u32 wordAfter(u32 word) const { return (word + (1U << twos)) % kWords; }
};

struct alignas(128) TailSet {
    using Orders = std::array<u32, TailOrder::kCount * TailOrder::kWords>;

    Orders orders;
    // In any order. Their count is kept apart, where the counts of all sets fit a cache.
    std::array<u16, kTailCount> tails;

    template <class SetBits>
    HOST_DEVICE static void mark(Orders& orders, u32 tail, SetBits setBits) {
        UNROLL
        for (u32 number = 0; number < TailOrder::kCount; ++number) {
            const TailOrder order = TailOrder::numbered(number);
            const u32 scaled = tail * order.inverseOdd % kTailCount;
            setBits(orders[number * TailOrder::kWords + order.wordOf(scaled)],
                    1U << order.bitOf(scaled));
        }
    }
};

}  // namespace slime
