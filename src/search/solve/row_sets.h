// Roots for a region, a column at a time.
//
// A row's *value* is the seed plus its Z term, mod 2^18. Its *set* holds the values at which the
// sieve allows every slime cell of the row, and is the same for every z of one x. From one z to the
// next, a row's value moves against the base row's by a constant stride. So each set is laid out by
// that stride, and one 64-bit word of it tests 64 positions.
//
// `Words` is a u64 on a GPU, and a vector of them on a CPU.
#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "search/solve/root_sieve.h"

namespace slime {

constexpr u32 kRowSetWords = kRootCount / 64;
constexpr u32 kMostWordsAtATime = 4;

template <class Words>
HOST_DEVICE void load(Words& to, const u64* from) {
    if constexpr (sizeof(Words) == sizeof(u64))
        to = *from;
    else
        std::memcpy(&to, from, sizeof(Words));
}

template <class Words>
HOST_DEVICE bool anyIn(const Words& words) {
    if constexpr (sizeof(Words) == sizeof(u64)) {
        return words != 0;
    } else {
        u64 all = 0;
        for (u32 i = 0; i < sizeof(Words) / sizeof(u64); ++i) all |= words[i];
        return all != 0;
    }
}

// Words of a set, from any bit on.
struct BitRun {
    const u64* words;
    u32 shift;

    template <class Words>
    HOST_DEVICE void intersect(Words& bits, u32 first) const {
        Words low;
        Words high;
        load(low, words + first);
        load(high, words + first + 1);
        bits &= (low >> shift) | (high << 1 << (63 - shift));
    }
};

// With a stride of odd * 2^twos, the values fall into 2^twos cycles. Each is stored as a run of
// bits, and goes on round for a column's height, so that reading never wraps.
struct RowLayout {
    static constexpr u32 kExtraWords = kTallestColumn / 64 + kMostWordsAtATime;

    u32 odd;
    u32 inverseOdd;
    u32 twos;

    HOST_DEVICE constexpr u32 cycleWords() const { return kRowSetWords >> twos; }
    HOST_DEVICE constexpr u32 wordCount() const { return kRowSetWords + (kExtraWords << twos); }

    HOST_DEVICE constexpr BitRun runFrom(const u64* set, u32 value) const {
        const u32 scaled = value * inverseOdd % kRootCount;
        const u32 cycle = scaled & ((1U << twos) - 1);
        const u32 bit = scaled >> twos;
        return {set + (cycle * (cycleWords() + kExtraWords) + bit / 64), bit % 64};
    }

    HOST_DEVICE constexpr u32 valueAt(u32 word, u32 bit) const {
        const u32 cycle = word / (cycleWords() + kExtraWords);
        const u32 within = word % (cycleWords() + kExtraWords) * 64 + bit;
        return ((within << twos) + cycle) * odd % kRootCount;
    }
};

struct FilterRow {
    static constexpr u32 kMaxCells = 16;
    // Rows up to 63 apart have strides with at most this many twos.
    static constexpr u32 kMaxTwos = 6;

    i32 dz;
    RowLayout layout;
    // Where this row's set starts among a column's.
    u32 firstWord;
    u32 cellCount;
    std::array<i32, kMaxCells> dx;
    // The root sieve, in this layout.
    std::array<u64, RowLayout{1, 1, kMaxTwos}.wordCount()> sieve;

    // Words of this row's set for the positions at x. `word` is a multiple of their count.
    template <class Words>
    HOST_DEVICE void setWords(i32 x, u32 word, Words& allowed) const {
        const u32 value = layout.valueAt(word, 0);
        allowed = ~Words{};
        for (u32 cell = 0; cell < cellCount; ++cell) {
            const u32 input = value + u32(termX(addWrapping(x, dx[cell])));
            layout.runFrom(sieve.data(), input).intersect(allowed, 0);
        }
    }
};

// A scan reads this many rows besides the base row without first asking if anything is left.
constexpr u32 kEagerRows = 4;

// The fullest rows of a pattern, up to kMaxFilterCells cells or so. The first is the base row,
// whose set is the first kRowSetWords words of a column's. There are at least two.
std::vector<FilterRow> chooseFilterRows(const Pattern& pattern, SlimeRule rule);

struct FilterRows {
    const FilterRow* rows;
    u32 count;
    u32 wordsPerColumn;
    // For firstOddCell: the slime count if these rows hold every slime cell, or else 0.
    u32 sievedCells;

    // The base row has one cycle, and the multiplier of the Z term for its stride.
    HOST_DEVICE static constexpr u32 baseValueAt(u32 bit) { return bit * kZSquareFactor; }

    // The root that gives the base row this value.
    HOST_DEVICE u32 rootWith(u32 baseValue, const Placement& placed) const {
        return rootOf(baseValue - termZ(addWrapping(placed.at.z, rows[0].dz)) + placed.term(0));
    }
};

FilterRows viewOf(const std::vector<FilterRow>& rows, const Pattern& pattern);

// Finds the positions of one column at which a value of the base row can be a relaxed root.
class ColumnScan {
public:
    using Runs = std::array<BitRun, kEagerRows>;

    HOST_DEVICE ColumnScan(FilterRows filter, const u64* sets, i32 northZ)
        : filter_(filter), sets_(sets), northZ_(northZ) {
        for (u32 k = 0; k < kEagerRows; ++k) eager_[k] = rowAt(std::min(k + 1, filter.count - 1));
    }

    HOST_DEVICE Runs runsFor(u32 baseValue) const {
        Runs runs;
        for (u32 k = 0; k < kEagerRows; ++k) runs[k] = eager_[k].runFor(sets_, baseValue);
        return runs;
    }

    // Bit i of the first word is for the position 64 * word + i. It may lie past the column's end.
    template <class Words>
    HOST_DEVICE void findPassing(const Runs& runs, u32 baseValue, u32 word, Words& alive) const {
        alive = ~Words{};
        for (u32 k = 0; k < kEagerRows; ++k) runs[k].intersect(alive, word);
        for (u32 row = kEagerRows + 1; row < filter_.count && anyIn(alive); ++row)
            rowAt(row).runFor(sets_, baseValue).intersect(alive, word);
    }

private:
    struct Row {
        RowLayout layout;
        u32 firstWord;
        // Its value less the base row's, at the column's top.
        u32 lead;

        HOST_DEVICE BitRun runFor(const u64* sets, u32 baseValue) const {
            return layout.runFrom(sets + firstWord, baseValue + lead);
        }
    };

    HOST_DEVICE Row rowAt(u32 index) const {
        const FilterRow& row = filter_.rows[index];
        const u64 baseTerm = termZ(addWrapping(northZ_, filter_.rows[0].dz));
        return {row.layout, row.firstWord, u32(termZ(addWrapping(northZ_, row.dz)) - baseTerm)};
    }

    FilterRows filter_;
    const u64* sets_;
    i32 northZ_;
    std::array<Row, kEagerRows> eager_{};
};

}  // namespace slime
