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

// Counts the sites of a square together, since they share their loads, and offers those that have
// enough.
inline void offerSquare(const Farm& farm, const Patch& patch, const u32* bits, u32 column, u32 row,
                        SiteStore& store) {
    const MaskWords& masks = farm.tables->site;
    const u64 flip = signExtend(farm.tables->flip);
    for (u32 dx = 0; dx < kSquareSide; ++dx) {
        const u32* first = bits + row / 32 * kPatchColumns + column + dx;
        std::array<u32, kSquareSide> counts{};
        for (const MaskWord& mask : std::span(masks.words).first(masks.count)) {
            const u32* words = first + mask.word * kPatchColumns + mask.column;
            const u64 under = ((u64{words[kPatchColumns]} << 32 | words[0]) ^ flip) >> row % 32;
            for (u32 dz = 0; dz < kSquareSide; ++dz)
                counts[dz] += bitCount(u32(under >> dz) & mask.bits);
        }
        for (u32 dz = 0; dz < kSquareSide; ++dz)
            if (counts[dz] >= farm.leastChunks)
                farm.offerInPatch(patch, bits, column, row, dx * kSquareSide + dz, store);
    }
}

void searchPatches(const Farm& farm, const PatchGrid& grid, u32 begin, u32 end, SiteStore& store);
// It may miss a site with a gaining chunk.
void searchSweep(const Farm& farm, const Sweep& sweep, SiteStore& store);

}  // namespace slime::cpu
