// A root's *promise* is a guess at the score of its best seed, for the hunt.
#pragma once

#include <cmath>

#include "search/best_seeds/even_counts.h"
#include "search/best_seeds/window_counts.h"

namespace slime {

constexpr u32 kPromiseBits = 32 - kRootBits;

struct RatedRoot {
    u32 site;
    u32 root : kRootBits;
    // In 32nds of a chunk.
    u32 promise : kPromiseBits;
};

// One call of a root rater, as its kernels see it.
struct RootRating {
    SeedSearch search;
    const Position* sites;
    u32 siteCount;

    HOST_DEVICE u32 groupCount() const { return siteCount * kRootGroups; }

    template <class EvenWord>
    HOST_DEVICE EvenCounts<EvenWord> countsOf(u32 group, EvenWord evenWord) const {
        return {search, evenWord, sites[group / kRootGroups], group % kRootGroups};
    }

    template <class EvenWord, class Roots>
    HOST_DEVICE void listRich(u32 group, u32 leastEvens, EvenWord evenWord, Roots& roots) const {
        countsOf(group, evenWord).forRootsWith(leastEvens, [&](u32 root) {
            roots.push({group / kRootGroups, root % kRootCount, 0});
        });
    }

    HOST_DEVICE u64 inputOf(RatedRoot root, u32 cell) const {
        return CellTerm::of(sites[root.site], search.cells[cell]).inputOf(root.root);
    }

    // The fullest window of number i of some scattered middles.
    template <class CountsOf>
    HOST_DEVICE u32 fullestAt(u32 i, const CellAngle* evens, u32 count, CountsOf lookup) const {
        const u32 middle = (i + 1) * 0x9E3779B9 * (i + 0x632BE5AB) >> (32 - kMiddleBits);
        WindowCounts counts{};
        for (u32 cell = 0; cell < count; ++cell)
            counts += lookup(evens[cell].at(search.rule, middle) >> kBinShift);
        return counts.fullest();
    }

    // From the sum of the fullest windows, and of their squares. The best of all middles lies some
    // deviations above their mean, but a deviation from few middles is mostly chance.
    HOST_DEVICE static RatedRoot rated(RatedRoot root, u32 middles, u32 sum, u32 squares) {
        const float deviations = middles > 32 ? 5 : 2;
        const float spread = std::sqrt(float(u64{squares} * middles - u64{sum} * sum));
        return {
            root.site, root.root,
            u32(32 * (float(sum) + deviations * spread) / float(middles)) % (1 << kPromiseBits)};
    }
};

}  // namespace slime
