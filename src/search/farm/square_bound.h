// The bound that shares its work between a world's copies along x.
//
// It counts the slime chunks of every square by first draws, in up to 30 copies at once. The frames
// of a square of sites cover 5 x 5 squares, and the 21 that are no corners bound all 16 sites.
// Counts are bytes, four copies to a word.
#pragma once

#include "search/farm/farm.h"
#include "search/scan/copies.h"

namespace slime {

constexpr u32 kCopyPairs = kCopiesAtOnce / 2;
constexpr u32 kCountWords = (kCopyPairs + 1) / 2;
constexpr u32 kSquaresInBound = 5;

// A *sweep* takes so many rows of squares from west to east. The last four only serve those above
// them.
constexpr u32 kSweepSquares = 256;
constexpr u32 kSweepRows = (kSweepSquares - kSquaresInBound + 1) * kSquareSide;
constexpr u32 kSweepColumns = 2048;

struct Sweep {
    Patch sites;
    u32 copies;
    // From one of them to the next.
    u32 pitch = kTileSide;

    // The same sites of one copy, cut into stretches that stand in for copies.
    HOST_DEVICE Sweep inStretches(u32 count) const {
        const auto columns =
            u32(divideRoundingUp(sites.columns, count * kSquareSide)) * kSquareSide;
        return {{sites.corner, columns, sites.rows}, copies * count, columns};
    }

    // Each takes one column of squares.
    HOST_DEVICE u32 steps() const { return squaresFor(sites.columns); }
    HOST_DEVICE u32 squareRows() const { return squaresFor(sites.rows); }
    HOST_DEVICE u32 pairs() const { return (copies + 1) / 2; }

    // The bound that ends in this step and starts in this row of squares. Flags name the copy.
    HOST_DEVICE bool hasSites(u32 step, u32 squareRow) const {
        return step >= kSquaresInBound - 1 && squareRow * kSquareSide < sites.rows;
    }
    HOST_DEVICE Spot squareAt(u32 step, u32 squareRow, u32 flag) const {
        const u32 copy = flag % 8 * 4 + flag / 8;
        return {sites.corner.world,
                sites.corner.column + (step + 1 - kSquaresInBound) * kSquareSide + copy * pitch,
                sites.corner.row + squareRow * kSquareSide};
    }
    HOST_DEVICE u32 allFlags() const {
        u32 flags = 0;
        for (u32 copy = 0; copy < copies; ++copy) flags |= 1U << (copy % 4 * 8 + copy / 4);
        return flags;
    }

private:
    HOST_DEVICE static u32 squaresFor(u32 length) {
        return (length + kSquareSide - 1) / kSquareSide + kSquaresInBound - 1;
    }
};

struct SweepGrid {
    u32 countX;
    u32 countZ;
    u32 copyGroups;
    u32 copiesZ;
    u32 copiesAtOnce;
    u32 columnsAtOnce;

    static SweepGrid of(const ScanArea& area, u32 copiesAtOnce = kCopiesAtOnce,
                        u32 columnsAtOnce = kSweepColumns) {
        return {u32(divideRoundingUp(area.columns, columnsAtOnce)),
                u32(divideRoundingUp(area.rows, kSweepRows)),
                u32(divideRoundingUp(area.copiesX, copiesAtOnce)),
                area.copiesZ,
                copiesAtOnce,
                columnsAtOnce};
    }

    u64 perWorld() const { return u64{countX} * countZ * copyGroups * copiesZ; }

    // It has no copies if it starts beyond the outline.
    HOST_DEVICE Sweep at(const ScanArea& area, u32 index) const {
        const u32 column = takeDigit(index, countX) * columnsAtOnce;
        const u32 row = takeDigit(index, countZ) * kSweepRows;
        const u32 firstCopy = takeDigit(index, copyGroups) * copiesAtOnce;
        const u32 copyZ = takeDigit(index, copiesZ);
        const Patch sites{{index, area.firstColumn + column + firstCopy * kTileSide,
                           area.firstRow + row + copyZ * kTileSide},
                          std::min(area.columns - column, columnsAtOnce),
                          std::min(area.rows - row, u32{kSweepRows})};
        if (sites.isBeyond(area.outline)) return {sites, 0};
        const auto inside =
            u32(divideRoundingUp(area.outline.width() - sites.corner.column, kTileSide));
        return {sites, std::min({inside, area.copiesX - firstCopy, copiesAtOnce})};
    }
};

// With a term's low 17 bits at the top of the low word, their carry goes straight into the high
// one.
HOST_DEVICE constexpr u64 shiftedTerm(u64 term) { return term << (32 - kTileBits); }

// A term of x has just 16 more bits, so a word holds those of two neighbouring copies.
struct alignas(16) ColumnParts {
    static constexpr u32 kWords = kCopyPairs + 1;

    // The pairs, and then the low part that they share.
    std::array<u32, kWords> words;

    HOST_DEVICE static constexpr u32 wordOf(i32 x, u32 i) {
        if (i == kCopyPairs) return u32(shiftedTerm(termX(x)));
        const auto highOf = [&](u32 copy) {
            return u32(termX(addWrapping(x, i32(copy * kTileSide))) >> kTileBits);
        };
        return (highOf(2 * i) & 0xFFFF) | highOf(2 * i + 1) << 16;
    }
};

// What the copies of one chunk share. Just one of each pair has an even draw.
struct ChunkCopies {
    u32 high;
    u32 base;
    // 1 if that is the first, and 256 if it is the second. So it both selects its half, and counts
    // in its byte.
    u32 selector;

    // `row` is the shifted sum of the seed and the term of z.
    HOST_DEVICE static constexpr ChunkCopies of(SlimeRule rule, const ColumnParts& column,
                                                u64 row) {
        const u64 sum = row + column.words[kCopyPairs];
        const auto high = u32(sum >> 32);
        const u32 low = u32(sum) ^ u32(shiftedTerm(rule.scramble));
        const u32 draw = u32((u64{low} * u32(kMultiplier) + shiftedTerm(kAddend)) >> 32) +
                         low * u32(kMultiplier >> 32);
        const u32 isOdd = (draw ^ high ^ column.words[0] ^ u32(rule.scramble >> kTileBits)) % 2;
        return {high, draw * kAnglePerDraw, 1 + 255 * isOdd};
    }

    // `sum` is `high` plus the selected half of a pair.
    HOST_DEVICE constexpr u32 angleOf(SlimeRule rule, u32 sum) const {
        return base + turnOf(rule, sum);
    }
};

// The sums of one word, over a column of 3 and of 5 squares.
struct ColumnSums {
    u32 three;
    u32 five;

    HOST_DEVICE static constexpr ColumnSums of(u32 first, u32 second, u32 third, u32 fourth,
                                               u32 fifth) {
        const u32 three = second + third + fourth;
        return {three, first + three + fifth};
    }
};

// Four bounds are under way at each step. They start from a value that sets their top bit once they
// have enough.
class SquareBound {
public:
    // Five columns of up to 31 chunks cannot overflow a byte that starts from 100 or less.
    static constexpr u32 kLeastUseful = 28;

    HOST_DEVICE constexpr explicit SquareBound(u32 least)
        : start_((128 - std::min(least, 128U)) * 0x01010101), passesAll_(least < kLeastUseful) {}

    // The chunks that the 21 squares must have.
    static u32 leastFor(const ScoreTables& tables, u32 score) {
        return u32(divideRoundingUp(score - std::min(score, tables.cornerSlack), tables.weight));
    }

    // Each sum has one column more than the one before it. Returns the flags of word `word`.
    HOST_DEVICE constexpr u32 advance(ColumnSums column, u32 word, u32& one, u32& two, u32& three,
                                      u32& four) const {
        const u32 whole = four + column.three;
        four = three + column.five;
        three = two + column.five;
        two = one + column.five;
        one = start_ + column.three;
        return whole >> (7 - word) & 0x01010101U << word;
    }

    // A fuller column passes every bound that it is part of. `fives` is the OR of a step's sums,
    // and `alarm` has a bit for each step to come.
    HOST_DEVICE constexpr u32 guarded(u32 flags, u32 fives, u32& alarm) const {
        alarm = (fives & 0xE0E0E0E0) != 0 || passesAll_ ? (1U << kSquaresInBound) - 1 : alarm >> 1;
        return alarm != 0 ? ~0U : flags;
    }

private:
    u32 start_;
    bool passesAll_;
};

}  // namespace slime
