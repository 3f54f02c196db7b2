// A guess at which roots have the best seeds, for the hunt. Nothing here is exact.
#pragma once

#include <cmath>
#include <vector>

#include "search/best_seeds/window_counts.h"

namespace slime {

// A *group* is so many consecutive roots.
constexpr u32 kGroupWords = 8;
constexpr u32 kGroupRoots = 32 * kGroupWords;
constexpr u32 kRootGroups = kRootCount / kGroupRoots;

// A bit for each input below 2^18 that is even, and then the first words again.
inline std::vector<u32> evenBitsOf(SlimeRule rule) {
    std::vector<u32> words(kRootCount / 32 + kGroupWords + 1);
    for (u32 input = 0; input < 32 * words.size(); ++input)
        words[input / 32] |= u32{rule.isEven(input)} << input % 32;
    return words;
}

// Which roots of a site are looked at: the richest few of each of some groups.
struct RootSample {
    // A power of two.
    u32 groups;
    u32 perGroup;

    HOST_DEVICE u32 perSite() const { return groups * perGroup; }
};

struct RatedRoot {
    u32 root : kRootBits;
    // In 32nds of a chunk.
    u32 promise : 32 - kRootBits;
};

// The even cells of a group's roots, counted with one word for each binary digit.
class EvenCounts {
public:
    HOST_DEVICE EvenCounts(const SeedSearch& search, const u32* evenBits, Position site,
                           u32 firstRoot) {
        const auto evensOf = [&](u32 cell) {
            const u32 input = rootOf(CellTerm::of(site, search.cells[cell]).inputOf(firstRoot));
            const u32* words = evenBits + input / 32;
            Words evens;
            for (u32 i = 0; i < kGroupWords; ++i)
                evens[i] = words[i] >> input % 32 | words[i + 1] << 1 << (31 - input % 32);
            return evens;
        };
        for (u32 cell = 0; cell < search.cellCount; cell += 2)
            add(evensOf(cell), cell + 1 < search.cellCount ? evensOf(cell + 1) : Words{});
    }

    // Calls take(number in the group) for so many roots, the richest first.
    template <class Take>
    HOST_DEVICE void forRichest(u32 count, Take take) const {
        Words taken{};
        for (; count != 0; --count) {
            Words richest;
            for (u32 i = 0; i < kGroupWords; ++i) richest[i] = ~taken[i];
            UNROLL
            for (u32 digit = kDigits; digit != 0; --digit) keepIfAny(richest, digits_[digit - 1]);
            u32 root = 0;
            for (u32 i = 0; i < kGroupWords; ++i)
                if (richest[i] != 0) root = 32 * i + lowestBit(richest[i]);
            for (u32 i = 0; i < kGroupWords; ++i) taken[i] |= u32{i == root / 32} << root % 32;
            take(root);
        }
    }

private:
    using Words = std::array<u32, kGroupWords>;
    static constexpr u32 kDigits = 8;

    HOST_DEVICE void add(const Words& a, const Words& b) {
        Words carry;
        for (u32 i = 0; i < kGroupWords; ++i) {
            carry[i] = (a[i] & b[i]) | (digits_[0][i] & (a[i] ^ b[i]));
            digits_[0][i] ^= a[i] ^ b[i];
        }
        UNROLL
        for (u32 digit = 1; digit < kDigits; ++digit) {
            for (u32 i = 0; i < kGroupWords; ++i) {
                digits_[digit][i] ^= carry[i];
                carry[i] &= ~digits_[digit][i];
            }
        }
    }

    HOST_DEVICE static void keepIfAny(Words& roots, const Words& wanted) {
        u32 any = 0;
        for (u32 i = 0; i < kGroupWords; ++i) any |= roots[i] & wanted[i];
        for (u32 i = 0; i < kGroupWords; ++i) roots[i] &= any != 0 ? wanted[i] : ~0U;
    }

    std::array<Words, kDigits> digits_{};
};

// One call of a root rater, as its kernels see it. Root number i is at site i / perSite.
struct RootRating {
    SeedSearch search;
    const Position* sites;
    u32 siteCount;
    RootSample sample;
    // The middles that are tried for each root.
    u32 middles;

    HOST_DEVICE u32 groupCount() const { return siteCount * sample.groups; }
    HOST_DEVICE u32 rootCount() const { return siteCount * sample.perSite(); }
    HOST_DEVICE Position siteOf(u32 root) const { return sites[root / sample.perSite()]; }

    HOST_DEVICE void pickRichest(const u32* evenBits, u32 group, RatedRoot* roots) const {
        const u32 first = group % sample.groups * (kRootCount / sample.groups);
        roots += group * sample.perGroup;
        EvenCounts(search, evenBits, sites[group / sample.groups], first)
            .forRichest(sample.perGroup, [&](u32 i) { *roots++ = {(first + i) % kRootCount, 0}; });
    }

    // The fullest window of middle number i.
    template <class CountsOf>
    HOST_DEVICE u32 fullestAt(u32 i, const CellAngle* evens, u32 count, CountsOf countsOf) const {
        const u32 middle = (i + 1) * 0x9E3779B9 * (i + 0x632BE5AB) >> (32 - kMiddleBits);
        WindowCounts counts{};
        for (u32 cell = 0; cell < count; ++cell)
            counts += countsOf(evens[cell].at(search.rule, middle) >> kBinShift);
        return counts.fullest();
    }

    // From the sum of the fullest windows, and of their squares. The best of all middles lies some
    // deviations above their mean, but a deviation from few middles is mostly chance.
    HOST_DEVICE RatedRoot rated(RatedRoot root, u32 sum, u32 squares) const {
        const float deviations = middles > 32 ? 4 : 2;
        const float spread = std::sqrt(float(u64{squares} * middles - u64{sum} * sum));
        return {root.root,
                u32(32 * (float(sum) + deviations * spread) / float(middles)) % (1 << 14)};
    }
};

}  // namespace slime
