// The even cells of many roots at once, counted with one word for each binary digit.
#pragma once

#include <vector>

#include "search/best_seeds/seed_search.h"

namespace slime {

// A *group* is so many consecutive roots, and those half the circle on, whose parities are all
// the other way.
constexpr u32 kGroupWords = 8;
constexpr u32 kHalfOfRoots = kRootCount / 2;
constexpr u32 kRootGroups = kHalfOfRoots / (32 * kGroupWords);

// A bit for each input below 2^18 that is even, and then the first words again.
inline std::vector<u32> evenBitsOf(SlimeRule rule) {
    std::vector<u32> words(kRootCount / 32 + kGroupWords);
    for (u32 input = 0; input < 32 * words.size(); ++input)
        words[input / 32] |= u32{rule.isEven(input)} << input % 32;
    return words;
}

// `EvenWord` gives word first + i of those bits, for an i up to kGroupWords.
template <class EvenWord>
class EvenCounts {
public:
    HOST_DEVICE EvenCounts(const SeedSearch& search, EvenWord evenWord, Position site, u32 group)
        : search_(search), evenWord_(evenWord), site_(site), firstRoot_(group * 32 * kGroupWords) {
        for (u32 cell = 0; cell < search.cellCount; cell += 1 << kAddedDigits) {
            Words carry = addCells<kAddedDigits>(cell);
            UNROLL
            for (u32 digit = kAddedDigits; digit < kDigits; ++digit) carry = add(digit, carry, {});
        }
    }

    // Of any root of the group.
    HOST_DEVICE u32 most() const {
        return std::max(highest(0), search_.cellCount + highest(~0U) - kMostCount);
    }

    // Calls take(root) for each that has so many even cells.
    template <class Take>
    HOST_DEVICE void forRootsWith(u32 least, Take take) const {
        UNROLL
        for (u32 i = 0; i < kGroupWords; ++i) {
            const u64 poor = ~reaching(i, search_.cellCount + 1 - least);
            for (u64 rich = poor << 32 | reaching(i, least); rich != 0; rich &= rich - 1)
                take(firstRoot_ + 32 * i + lowestBit(rich) % 32 +
                     lowestBit(rich) / 32 * kHalfOfRoots);
        }
    }

private:
    using Words = std::array<u32, kGroupWords>;
    // Counts wrap round above this, which no real site comes near.
    static constexpr u32 kDigits = 8;
    static constexpr u32 kMostCount = (1 << kDigits) - 1;
    static constexpr u32 kAddedDigits = 3;

    // Adds 2^kDigit cells to the digits below kDigit, and returns the carry.
    template <u32 kDigit>
    HOST_DEVICE Words addCells(u32 first) {
        if constexpr (kDigit == 0) {
            return first < search_.cellCount ? evensOf(first) : Words{};
        } else {
            const Words some = addCells<kDigit - 1>(first);
            return add(kDigit - 1, some, addCells<kDigit - 1>(first + (1 << (kDigit - 1))));
        }
    }

    HOST_DEVICE Words evensOf(u32 cell) const {
        const u32 input = rootOf(CellTerm::of(site_, search_.cells[cell]).inputOf(firstRoot_));
        Words evens;
        for (u32 i = 0; i < kGroupWords; ++i)
            evens[i] = funnelShiftRight(evenWord_(input / 32, i), evenWord_(input / 32, i + 1),
                                        input % 32);
        return evens;
    }

    HOST_DEVICE Words add(u32 digit, const Words& a, const Words& b) {
        Words carry;
        for (u32 i = 0; i < kGroupWords; ++i) {
            carry[i] = (a[i] & b[i]) | (digits_[digit][i] & (a[i] ^ b[i]));
            digits_[digit][i] ^= a[i] ^ b[i];
        }
        return carry;
    }

    HOST_DEVICE u32 reaching(u32 word, u32 least) const {
        u32 roots = ~0U;
        UNROLL
        for (u32 digit = 0; digit < kDigits; ++digit)
            roots = (least >> digit & 1) != 0 ? roots & digits_[digit][word]
                                              : roots | digits_[digit][word];
        return least > kMostCount ? 0 : roots;
    }

    // Of the counts, each XOR `flip`.
    HOST_DEVICE u32 highest(u32 flip) const {
        Words leading;
        for (u32& word : leading) word = ~0U;
        u32 count = 0;
        UNROLL
        for (u32 digit = kDigits; digit != 0; --digit) {
            u32 any = 0;
            for (u32 i = 0; i < kGroupWords; ++i)
                any |= leading[i] & (digits_[digit - 1][i] ^ flip);
            for (u32 i = 0; i < kGroupWords; ++i)
                leading[i] &= any != 0 ? digits_[digit - 1][i] ^ flip : ~0U;
            count = 2 * count + u32{any != 0};
        }
        return count;
    }

    const SeedSearch& search_;
    EvenWord evenWord_;
    Position site_;
    u32 firstRoot_;
    std::array<Words, kDigits> digits_{};
};

}  // namespace slime
