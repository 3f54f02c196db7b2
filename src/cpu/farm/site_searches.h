// The tuned searches for sites on the CPU, in the widest vectors that the processor has.
#pragma once

#include "cpu/shared_list.h"
#include "search/farm/site_finder.h"

namespace slime::cpu {

struct SiteStore {
    static constexpr u32 kWordsAtOnce = Overlaps::kWords;

    SharedList<ScoredSpot>::Part& sites;

    void push(ScoredSpot site) const { sites.push(site); }
    bool overBudget() const { return sites.overBudget(); }
};

// The square starts so many columns and rows into the patch.
inline void offerSquare(const Farm& farm, const Patch& patch, const u32* bits, u32 column, u32 row,
                        SiteStore& store) {
    const u64 flip = signExtend(farm.tables->flip);
    const u32* first = bits + row / 32 * kPatchColumns + column;
    const auto under = [&](const MaskWord& mask, u32 dx, u32 dz) {
        const u32* words = first + mask.word * kPatchColumns + mask.column + dx;
        return u32(((u64{words[kPatchColumns]} << 32 | words[0]) ^ flip) >> row % 32 >> dz);
    };
    for (u32 sites = farm.sitesWithEnough(under); sites != 0; sites &= sites - 1)
        farm.offerInPatch(patch, bits, column, row, lowestBit(sites), store);
}

void searchPatches(const Farm& farm, const PatchGrid& grid, u32 begin, u32 end, SiteStore& store);
// It may miss a site with a gaining chunk.
void searchSweep(const Farm& farm, const Sweep& sweep, SiteStore& store);

}  // namespace slime::cpu
