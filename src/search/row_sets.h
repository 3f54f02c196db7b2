// Roots for a region, a column at a time.
//
// A row's *value* is the seed plus its Z term, mod 2^18. Its *set* holds the values at which the
// sieve allows every slime cell of the row, and is the same for every z of one x. From one z to the
// next, a row's value moves against the base row's by a constant stride. So each set is laid out by
// that stride, and one 64-bit window of it tests 64 positions.
#pragma once

#include <array>
#include <vector>

#include "search/pattern.h"
#include "search/root_sieve.h"

namespace slime {

constexpr u32 kRowSetWords = kRootCount / 64;

// With a stride of odd * 2^twos, the values fall into 2^twos cycles. Each is a run of bits.
struct RowLayout {
    u32 odd;
    u32 inverseOdd;
    u32 twos;

    HOST_DEVICE constexpr u32 bitOf(u64 value) const {
        const u32 scaled = rootOf(value * inverseOdd);
        return rootOf((scaled << (kRootBits - twos)) | (scaled >> twos));
    }

    HOST_DEVICE constexpr u32 valueAt(u32 bit) const {
        return rootOf(u64{(bit << twos) | (bit >> (kRootBits - twos))} * odd);
    }

    // The 64 bits that start `skipped` words after `bit`, going round its cycle.
    HOST_DEVICE constexpr u64 window(const u64* set, u32 bit, u32 skipped) const {
        const u32 cycleMask = (kRowSetWords >> twos) - 1;
        const u64* cycle = set + (bit / 64 & ~cycleMask);
        const u64 low = cycle[(bit / 64 + skipped) & cycleMask];
        const u64 high = cycle[(bit / 64 + skipped + 1) & cycleMask];
        return (low >> bit % 64) | (high << 1 << (63 - bit % 64));
    }
};

struct FilterRow {
    static constexpr u32 kMaxCells = 16;

    i32 dz;
    RowLayout layout;
    u32 cellCount;
    std::array<i32, kMaxCells> dx;
    // The root sieve, in this layout.
    std::array<u64, kRowSetWords> sieve;

    // One word of this row's set for the positions at x.
    HOST_DEVICE u64 setWord(i32 x, u32 word) const {
        const u32 value = layout.valueAt(word * 64);
        u64 allowed = ~u64{0};
        for (u32 cell = 0; cell < cellCount; ++cell) {
            const u64 input = value + termX(addWrapping(x, dx[cell]));
            allowed &= layout.window(sieve.data(), layout.bitOf(input), 0);
        }
        return allowed;
    }
};

// The fullest rows of a pattern, up to kMaxFilterCells cells or so. The first is the base row.
std::vector<FilterRow> chooseFilterRows(const Pattern& pattern);

struct FilterRows {
    const FilterRow* rows;
    u32 count;
    // For firstOddCell: the slime count if these rows hold every slime cell, or else 0.
    u32 sievedCells;
};

FilterRows viewOf(const std::vector<FilterRow>& rows, const Pattern& pattern);

// The positions of one column at which one value of the base row can be a relaxed root.
class ColumnScan {
public:
    // `sets` holds the rows' sets for this column, one after another.
    HOST_DEVICE ColumnScan(FilterRows filter, const u64* sets, Column column, u32 baseBit)
        : filter_(filter), sets_(sets), column_(column) {
        const FilterRow& base = filter.rows[0];
        topSeed_ = base.layout.valueAt(baseBit) - u32(termZ(addWrapping(column.top.z, base.dz)));
        // The first rows decide nearly every window, so where they start is worth keeping.
        for (u32 k = 0; k < kKeptRows; ++k)
            kept_[k] = k + 1 < filter.count ? startIn(k + 1) : Start{};
    }

    // Bit i is for the position 64 * word + i of the column.
    HOST_DEVICE u64 passing(u32 word) const {
        const u32 left = column_.height - 64 * word;
        u64 alive = left >= 64 ? ~u64{0} : (u64{1} << left) - 1;
        for (u32 k = 0; k < kKeptRows; ++k) {
            if (k + 1 < filter_.count) alive &= window(k + 1, kept_[k], word);
        }
        for (u32 row = kKeptRows + 1; row < filter_.count && alive != 0; ++row) {
            alive &= window(row, startIn(row), word);
        }
        return alive;
    }

private:
    static constexpr u32 kKeptRows = 3;

    struct Start {
        RowLayout layout;
        u32 bit;
    };

    HOST_DEVICE Start startIn(u32 row) const {
        const FilterRow& other = filter_.rows[row];
        const u64 value = topSeed_ + termZ(addWrapping(column_.top.z, other.dz));
        return {other.layout, other.layout.bitOf(value)};
    }

    HOST_DEVICE u64 window(u32 row, Start start, u32 word) const {
        return start.layout.window(sets_ + u64{row} * kRowSetWords, start.bit, word);
    }

    FilterRows filter_;
    const u64* sets_;
    Column column_;
    // The low bits of the seed that gives the base row this value at the column's top.
    u32 topSeed_;
    std::array<Start, kKeptRows> kept_{};
};

// The root that gives the base row the value at `baseBit`.
HOST_DEVICE inline u32 rootFromBase(const Placement& placed, const FilterRow& base, u32 baseBit) {
    return rootOf(base.layout.valueAt(baseBit) - termZ(addWrapping(placed.at.z, base.dz)) +
                  placed.term(0));
}

}  // namespace slime
