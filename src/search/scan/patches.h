// The tuned scans compute one bit for each chunk of a *patch*, and then AND those bits under the
// pattern's cells. A word holds 32 chunks of one column, from north to south.
#pragma once

#include "search/scan/scan_area.h"

namespace slime {

constexpr u32 kPatchColumns = 256;
constexpr u32 kPatchWords = 16;
constexpr u32 kPatchRows = 32 * kPatchWords;
// The AND reads this far past the words that were computed, for positions that it then masks.
constexpr u32 kPatchBitWords = (kPatchWords + 3) * kPatchColumns;

// Its positions. Its chunks reach further, by the pattern's size.
struct Patch {
    Spot corner;
    u32 columns;
    u32 rows;

    // A last copy may end before the patch starts.
    HOST_DEVICE bool isBeyond(const Outline& outline) const {
        return corner.column >= outline.width() || corner.row >= outline.height();
    }
};

struct PatchGrid {
    // The pattern's size less one.
    u32 reachX;
    u32 reachZ;
    u32 countX;
    u32 countZ;
    // 1 for a scan that serves all copies from one patch.
    u32 copiesX;
    u32 copiesZ;

    static PatchGrid of(const ScanArea& area, BlockSize pattern, bool sharesCopies) {
        const u32 reachX = pattern.width - 1;
        const u32 reachZ = pattern.height - 1;
        return {reachX,
                reachZ,
                u32(divideRoundingUp(area.columns, kPatchColumns - reachX)),
                u32(divideRoundingUp(area.rows, kPatchRows - reachZ)),
                sharesCopies ? 1 : area.copiesX,
                sharesCopies ? 1 : area.copiesZ};
    }

    u64 perWorld() const { return u64{countX} * countZ * copiesX * copiesZ; }

    HOST_DEVICE Patch at(const ScanArea& area, u32 index) const {
        const u32 row = takeDigit(index, countZ) * (kPatchRows - reachZ);
        const u32 column = takeDigit(index, countX) * (kPatchColumns - reachX);
        const u32 copyZ = takeDigit(index, copiesZ);
        const u32 copyX = takeDigit(index, copiesX);
        return {{index, area.firstColumn + column + copyX * kTileSide,
                 area.firstRow + row + copyZ * kTileSide},
                std::min(area.columns - column, kPatchColumns - reachX),
                std::min(area.rows - row, kPatchRows - reachZ)};
    }

    HOST_DEVICE u32 chunkColumns(const Patch& patch) const { return patch.columns + reachX; }
    HOST_DEVICE u32 chunkWords(const Patch& patch) const { return (patch.rows + reachZ + 31) / 32; }
};

// Rows of a patch.
struct RowRange {
    u32 begin;
    u32 end;

    // Those of a column that lie within the outline.
    HOST_DEVICE static RowRange inside(const Outline& outline, const Patch& patch, u32 column) {
        if (column >= patch.columns) return {0, 0};
        const Extent extent = outline.extentOf(patch.corner.column + column);
        const auto inPatch = [&](u64 row) {
            return u32(std::clamp<i64>(i64(row) - patch.corner.row, 0, patch.rows));
        };
        return {inPatch(extent.firstRow), inPatch(extent.firstRow + extent.height)};
    }

    HOST_DEVICE u32 bitsOf(u32 word) const {
        const auto below = [&](u32 row) {
            return row >= 32 * word + 32 ? ~0U : (1U << (std::max(row, 32 * word) - 32 * word)) - 1;
        };
        return below(end) & ~below(begin);
    }
};

// Where a cell's bits lie, from those of its position.
struct CellBits {
    u32 offset;
    u32 shift;

    HOST_DEVICE static constexpr CellBits of(Cell cell) {
        return {u32(cell.dz) / 32 * kPatchColumns + u32(cell.dx), u32(cell.dz) % 32};
    }
};

// A bit for each chunk whose first draw is odd. Only the terms' low words matter.
struct OddBits {
    using Term = u32;

    HOST_DEVICE static constexpr Term termOf(u64 term) { return u32(term); }

    // `z` has 32 terms, with the seed in them.
    HOST_DEVICE static constexpr u32 word(SlimeRule rule, Term x, const Term* z) {
        // This makes the draw's lowest bit the word's highest.
        constexpr u32 kShift = 32 - kRootBits;
        u32 bits = 0;
        UNROLL
        for (u32 i = 0; i < 32; ++i) {
            const u32 state =
                ((x + z[31 - i]) ^ u32(rule.scramble)) * (u32(kMultiplier) << kShift) +
                (u32(kAddend) << kShift);
            bits = bits << 1 | state >> 31;
        }
        return bits;
    }
};

// A bit for each slime chunk in so many rows of a Java world, for the rare word with a redraw.
HOST_DEVICE constexpr u32 slimeRows(SlimeRule rule, u64 seed, i32 x, i32 firstZ, u32 rows) {
    u32 bits = 0;
    NO_UNROLL
    for (u32 row = 0; row < rows; ++row)
        bits |= u32{rule.isSlime(seed + termX(x) + termZ(addWrapping(firstZ, i32(row))))} << row;
    return bits;
}

// A bit for each slime chunk. The 48-bit arithmetic is done in 32-bit pieces, which vectors have.
struct SlimeBits {
    struct alignas(8) Term {
        u32 low16;
        u32 high32;

        HOST_DEVICE constexpr u64 whole() const { return (u64{high32} << 16) + low16; }
    };

    HOST_DEVICE static constexpr Term termOf(u64 term) {
        return {u32(term) & 0xFFFF, u32(term >> 16)};
    }

    // By first draws. `greatest` is raised to twice the greatest of them, or that plus one.
    template <u32 kRows = 32>
    HOST_DEVICE static constexpr u32 firstDrawWord(SlimeRule rule, Term x, const Term* z,
                                                   u32& greatest) {
        constexpr Term kFactor = termOf(kMultiplier);
        const Term scramble = termOf(rule.scramble);
        u32 bits = 0;
        UNROLL
        for (u32 i = 0; i < kRows; ++i) {
            const Term row = z[i];
            const u32 sum = x.low16 + row.low16;
            const u32 low = (sum & 0xFFFF) ^ scramble.low16;
            const u32 high = (x.high32 + row.high32 + (sum >> 16)) ^ scramble.high32;
            const u32 state = high * u32(kMultiplier) + low * kFactor.high32 +
                              ((low * kFactor.low16 + u32(kAddend)) >> 16);
            greatest = std::max(greatest, state);
            // A multiple of ten has an angle that is a multiple of four, and lies on the arc.
            const u32 angle = (state & ~1U) * u32(inverseOf(5));
            bits |= rotateRight(angle, 2) <= kSlimeArc / 4 ? 1U << i : 0;
        }
        return bits;
    }

    HOST_DEVICE static constexpr bool hasRedraw(u32 greatest) {
        return greatest / 2 >= kLeastRedrawn;
    }

    HOST_DEVICE static constexpr u32 exactWord(SlimeRule rule, Term x, const Term* z) {
        u32 bits = 0;
        for (u32 row = 0; row < 32; ++row)
            bits |= u32{rule.isSlime(x.whole() + z[row].whole())} << row;
        return bits;
    }
};

}  // namespace slime
