// Roots for a region, a column at a time.
//
// A row's *value* is the seed plus its Z term, mod 2^18. Its *set* holds the values at which the
// sieve allows every slime cell of the row, and is the same for every z of one x. From one z to the
// next, a row's value moves against the base row's by a constant stride. So each set is laid out by
// that stride, and one 64-bit word of it tests 64 positions. A *tile* is a column with a sixteenth
// of the base row's values, and needs only a small *window* of each nearby row's set.
//
// `Words` is a u64 or a WordPair on a GPU, and a vector of them on a CPU.
#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "search/solve/root_sieve.h"

namespace slime {

constexpr u32 kRowSetWords = kRootCount / 64;
constexpr u32 kMostWordsAtATime = 4;

struct WordPair {
    u64 first;
    u64 second;

    HOST_DEVICE constexpr WordPair operator~() const { return {~first, ~second}; }
};

template <class Words>
HOST_DEVICE void load(Words& to, const u64* from) {
    if constexpr (sizeof(Words) == sizeof(u64))
        to = *from;
    else
        std::memcpy(&to, from, sizeof(Words));
}

template <class Words>
void store(u64* to, const Words& from) {
    std::memcpy(to, &from, sizeof(Words));
}

HOST_DEVICE inline void store(u64* to, WordPair from) {
    to[0] = from.first;
    to[1] = from.second;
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

    HOST_DEVICE void intersect(WordPair& bits, u32 first) const {
        intersect(bits.first, first);
        intersect(bits.second, first + 1);
    }
};

// With a stride of odd * 2^twos, the values fall into 2^twos cycles. Each is stored as a run of
// bits, and goes on round for a few words, so that reading never wraps.
struct RowLayout {
    static constexpr u32 kExtraWords = kMostWordsAtATime + 1;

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

constexpr u32 kTileValues = 1U << 14;
constexpr u32 kTilesPerColumn = kRootCount / kTileValues;

// The base row's values, in the order in which the other rows' runs move by whole bits.
HOST_DEVICE constexpr u32 baseValueAt(u32 tile, u32 index) {
    return (tile * kTileValues + index) * kZSquareFactor;
}

// What a tile needs of a row that is d rows from the base row. Values that are 2d apart in the tile
// read the same run, one bit further on.
struct RowWindow {
    static constexpr u32 kMostRuns = 8;

    u32 firstWord;
    u32 runs;
    // Words from run to run. They spread the runs over the banks of shared memory.
    u32 pitch;
    u32 reciprocal;
    // North of the base row, the tile is read from its end.
    u32 flip;

    static constexpr RowWindow of(u32 firstWord, i32 distance) {
        const u32 runs = std::max(1U, 2 * u32(distance < 0 ? -distance : distance));
        const u32 longest = (kTileValues / runs + kTallestColumn) / 64 + kMostWordsAtATime;
        return {firstWord, runs,
                u32(divideRoundingUp(longest, 16) * 16 + divideRoundingUp(16, runs)),
                u32(divideRoundingUp(1U << 17, runs)), distance < 0 ? kTileValues - 1 : 0};
    }

    constexpr u32 endWord() const { return firstWord + runs * pitch; }
    HOST_DEVICE constexpr u32 overRuns(u32 index) const { return index * reciprocal >> 17; }

    HOST_DEVICE constexpr u32 wordsPerRun(u32 height) const {
        return (overRuns(kTileValues - 1) + height + 63) / 64;
    }

    // The bit of all windows at which the run for this value of the tile starts.
    HOST_DEVICE constexpr u32 bitFor(u32 index) const {
        const u32 bit = overRuns(index ^ flip);
        return (firstWord + ((index ^ flip) - bit * runs) * pitch) * 64 + bit;
    }

    // The base value whose run would start at this word.
    HOST_DEVICE constexpr u32 baseValueOf(u32 tile, u32 run, u32 word) const {
        const u32 index = run + word * 64 * runs;
        return baseValueAt(tile, flip == 0 ? index : flip - index);
    }
};

// Room for the base row and the four rows south of it, and for reading past their end.
constexpr u32 kWindowWords = [] {
    u32 words = 0;
    for (i32 distance = 0; distance <= 4; ++distance)
        words = RowWindow::of(words, distance).endWord();
    return words + kMostWordsAtATime;
}();

struct FilterRow {
    static constexpr u32 kMaxCells = 16;
    // Rows up to 63 apart have strides with at most this many twos.
    static constexpr u32 kMaxTwos = 6;

    i32 dz;
    RowLayout layout;
    RowWindow window;
    u32 cellCount;
    std::array<i32, kMaxCells> dx;
    // The root sieve, in this layout.
    std::array<u64, RowLayout{1, 1, kMaxTwos}.wordCount()> sieve;

    // With this row's set at x, from `value` on.
    template <class Words>
    HOST_DEVICE void intersect(Words& bits, i32 x, u32 value) const {
        for (u32 cell = 0; cell < cellCount; ++cell)
            layout.runFrom(sieve.data(), value + u32(termX(addWrapping(x, dx[cell]))))
                .intersect(bits, 0);
    }
};

// A scan reads this many windows besides the base row's, without first asking if anything is left.
constexpr u32 kEagerRows = 4;

// The fullest rows of a pattern, up to kMaxFilterCells cells or so. The base row comes first, and
// then the others that have a window, of which there is at least one.
std::vector<FilterRow> chooseFilterRows(const Pattern& pattern, SlimeRule rule);

struct FilterRows {
    const FilterRow* rows;
    u32 count;
    u32 windowCount;
    // For firstOddCell: the slime count if these rows hold every slime cell, or else 0.
    u32 sievedCells;
    // Of the rows after the base row. The last that there is fills the rest.
    std::array<RowWindow, kEagerRows> eager;

    // A row's value less the base row's, for the positions at z.
    HOST_DEVICE u32 leadOf(u32 row, i32 z) const {
        return u32(termZ(addWrapping(z, rows[row].dz)) - termZ(addWrapping(z, rows[0].dz)));
    }

    // The base row's window has one bit for each value of the tile, whatever the height.
    HOST_DEVICE u32 wordsPerRun(u32 row, u32 height) const {
        return rows[row].window.wordsPerRun(row == 0 ? 1 : height);
    }

    template <class Words>
    HOST_DEVICE void fillWindow(u32 row, Position north, u32 tile, u32 run, u32 word,
                                u64* windows) const {
        const RowWindow& window = rows[row].window;
        Words bits = ~Words{};
        rows[row].intersect(bits, north.x,
                            window.baseValueOf(tile, run, word) + leadOf(row, north.z));
        store(windows + (window.firstWord + run * window.pitch + word), bits);
    }

    // The rows without a window, for the positions from `first` on.
    template <class Words>
    HOST_DEVICE void intersectRest(Words& alive, Position first, u32 baseValue) const {
        for (u32 row = windowCount; row < count && anyIn(alive); ++row)
            rows[row].intersect(alive, first.x, baseValue + leadOf(row, first.z));
    }

    // The root that gives the base row this value.
    HOST_DEVICE u32 rootWith(u32 baseValue, const Placement& placed) const {
        return rootOf(baseValue - termZ(addWrapping(placed.at.z, rows[0].dz)) + placed.term(0));
    }
};

FilterRows viewOf(const std::vector<FilterRow>& rows, const Pattern& pattern);

}  // namespace slime
