// Keeps the first of each repeated position or seed, and their order.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "math/integers.h"

namespace slime {

// Each with its index: all values that occur twice, and about one in a hundred of the others.
template <class T>
std::vector<std::pair<u64, u64>> possibleRepeats(const std::vector<T>& values) {
    // A Bloom filter of 16 bits or more for each value, and another of those that it had already.
    struct Word {
        u64 seen;
        u64 seenAgain;
    };
    const auto wordBits = u32(std::bit_width(values.size() / 4 + 1));
    std::vector<Word> words(u64{1} << wordBits);
    const auto placeOf = [&](T value) {
        constexpr u64 kOdd = 0x9E37'79B9'7F4A'7C15;
        u64 hash = std::bit_cast<u64>(value) * kOdd;
        hash = (hash ^ (hash >> 32)) * kOdd;
        const auto bit = [&](u32 shift) { return u64{1} << ((hash >> shift) & 63); };
        return std::pair(&words[hash >> (64 - wordBits)], bit(14) | bit(20) | bit(26));
    };
    for (const T value : values) {
        const auto [word, bits] = placeOf(value);
        word->seenAgain |= (word->seen & bits) == bits ? bits : 0;
        word->seen |= bits;
    }
    std::vector<std::pair<u64, u64>> possible;
    for (u64 i = 0; i < values.size(); ++i)
        if (const auto [word, bits] = placeOf(values[i]); (word->seenAgain & bits) == bits)
            possible.emplace_back(std::bit_cast<u64>(values[i]), i);
    return possible;
}

template <class T>
void dropRepeats(std::vector<T>& values) {
    std::vector<std::pair<u64, u64>> sorted = possibleRepeats(values);
    std::ranges::sort(sorted);
    std::vector<bool> isRepeat(values.size());
    for (u64 i = 1; i < sorted.size(); ++i)
        if (sorted[i].first == sorted[i - 1].first) isRepeat[sorted[i].second] = true;
    u64 kept = 0;
    for (u64 i = 0; i < values.size(); ++i)
        if (!isRepeat[i]) values[kept++] = values[i];
    values.resize(kept);
}

}  // namespace slime
