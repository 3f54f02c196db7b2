// One batch of a search for farms, as its kernels see it, and the exact score of what they let
// through.
#pragma once

#include <limits>

#include "search/farm/score_tables.h"
#include "search/scan/gaining_chunks.h"
#include "search/scan/patches.h"

namespace slime {

// The worst site that is still wanted.
struct Cutoff {
    u32 score = 0;
    // A site that only equals the score must also be this near. It may be a little too far.
    Position center = {};
    double squaredDistance = std::numeric_limits<double>::max();

    HOST_DEVICE bool admitsTieAt(Position at) const {
        const double dx = double(at.x) - center.x;
        const double dz = double(at.z) - center.z;
        return dx * dx + dz * dz <= squaredDistance;
    }
};

struct ScoredSpot {
    Spot spot;
    u32 score;

    auto operator<=>(const ScoredSpot&) const = default;
};

// `Sites` has push(scoredSpot) and overBudget(), and says in kWordsAtOnce what its device sums
// best.
struct Farm {
    Scan scan;
    const ScoreTables* tables;
    Cutoff cutoff;
    // The chunks that a site must count to have a chance, and that its square must.
    u32 leastChunks;
    u32 leastInSquare;

    // `under` gives the slime bits of the site's frame.
    template <class Under, class Sites>
    HOST_DEVICE void offer(Spot spot, Under under, Sites& sites) const {
        u32 score = tables->site.countIn(under, tables->flip);
        if (score < leastChunks || !scan.area.contains(spot) || sites.overBudget()) return;
        const u32 least = cutoff.score + (cutoff.admitsTieAt(scan.positionAt(spot)) ? 0 : 1);
        if (tables->byBlocks) score = tables->blocksFrom<Sites::kWordsAtOnce>(under, least);
        if (score >= least) sites.push({spot, score});
    }

    // A bit for each site of a square that counts enough chunks. `under` also takes the site's
    // column and row.
    template <class Under>
    HOST_DEVICE u32 sitesWithEnough(Under under) const {
        std::array<u32, kSquareSites> counts{};
        for (u32 word = 0; word < tables->site.count; ++word) {
            const MaskWord mask = tables->site.words[word];
            UNROLL
            for (u32 i = 0; i < kSquareSites; ++i)
                counts[i] += bitCount(under(mask, i / kSquareSide, i % kSquareSide) & mask.bits);
        }
        u32 sites = 0;
        for (u32 i = 0; i < kSquareSites; ++i) sites |= u32{counts[i] >= leastChunks} << i;
        return sites;
    }

    // Site number i of the square that starts so many columns and rows into a patch.
    template <class Sites>
    HOST_DEVICE void offerInPatch(const Patch& patch, const u32* bits, u32 column, u32 row, u32 i,
                                  Sites& sites) const {
        column += i / kSquareSide;
        row += i % kSquareSide;
        if (column >= patch.columns || row >= patch.rows) return;
        const u32* first = bits + row / 32 * kPatchColumns + column;
        const auto under = [&](const MaskWord& word) {
            const u32* words = first + word.word * kPatchColumns + word.column;
            return u32((u64{words[kPatchColumns]} << 32 | words[0]) >> row % 32);
        };
        offer({patch.corner.world, patch.corner.column + column, patch.corner.row + row}, under,
              sites);
    }

    // By the exact rule, a chunk at a time.
    HOST_DEVICE u32 plainBits(Spot spot, const MaskWord& word) const {
        const Position corner = scan.cornerAt(spot);
        const i32 x = addWrapping(corner.x, i32(word.column));
        u32 slime = 0;
        for (u32 bits = word.bits; bits != 0; bits &= bits - 1) {
            const u32 row = lowestBit(bits);
            const i32 z = addWrapping(corner.z, i32(32 * word.word + row));
            slime |= u32{scan.pattern.rule.isSlimeAt(scan.seeds[spot.world], x, z)} << row;
        }
        return slime;
    }

    template <class Sites>
    HOST_DEVICE void offerPlainly(Spot spot, Sites& sites) const {
        if (scan.area.contains(spot))
            offer(spot, [&](const MaskWord& word) { return plainBits(spot, word); }, sites);
    }

    // Number i of the sites that have one of these chunks in their small frame.
    static constexpr u32 kSitesNearChunk = kSmallFrame * kSmallFrame;
    HOST_DEVICE static constexpr Spot siteNear(const Spot* chunks, u64 i) {
        const Spot chunk = chunks[i / kSitesNearChunk];
        const auto cell = u32(i % kSitesNearChunk);
        return {chunk.world, chunk.column - cell / kSmallFrame, chunk.row - cell % kSmallFrame};
    }
};

}  // namespace slime
