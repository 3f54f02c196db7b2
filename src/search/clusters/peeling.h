// The filter for clusters. To *peel* a patch is to drop every slime chunk with fewer than two slime
// neighbours. Small groups vanish, and a large one keeps a chunk near each of its own.
// docs/internals/scan.md has the proof.
#pragma once

#include "search/clusters/groups.h"
#include "search/scan/patches.h"

namespace slime {

constexpr u32 kMostPeels = 3;

// As many as every cluster of so many chunks outlasts.
constexpr u32 peelsFor(ClusterKind kind, u32 least) {
    u32 peels = kMostPeels;
    while (peels != 0 && least <= (kind == ClusterKind::group ? 2 * peels * peels : 2 * peels))
        --peels;
    return peels;
}

// The word at `bits`, peeled. It stands for the chunks one further east and one further south.
HOST_DEVICE inline u32 peeledWord(const u32* bits) {
    const auto under = [&](u32 dx, u32 dz) {
        return funnelShiftRight(bits[dx], bits[kPatchColumns + dx], dz);
    };
    const u32 north = bits[1];
    const u32 south = under(1, 2);
    const u32 west = under(0, 1);
    const u32 east = under(2, 1);
    return under(1, 1) & ((north & south) | (west & east) | ((north | south) & (west | east)));
}

// Of a patch's peeled bits, those with none to the east or the south. Every group that has any bit
// keeps one.
HOST_DEVICE inline u32 lastInWord(const Patch& patch, const u32* bits, u32 column, u32 word) {
    if (column >= patch.columns) return 0;
    const u32* own = bits + word * kPatchColumns + column;
    const u32 inPatch = *own & RowRange{0, patch.rows}.bitsOf(word);
    return inPatch & ~(inPatch >> 1) & ~(column + 1 < patch.columns ? own[1] : 0);
}

// One batch, as its kernels see it. Its positions reach kMostPeels beyond the outline's bounds.
struct Peeling {
    Scan scan;
    PatchGrid grid;
    u32 firstPatch;
    u32 patches;
    ClusterKind kind;
    u32 least;
    u32 peels;

    HOST_DEVICE Patch patchAt(u32 index) const { return grid.at(scan.area, firstPatch + index); }

    // Of a circle or a diamond, the column that is nearest the middle is the tallest.
    HOST_DEVICE bool isNearOutline(const Patch& patch) const {
        constexpr i64 kReach = 2 * kMostPeels;
        const Outline& outline = scan.area.outline;
        const auto [world, column, row] = patch.corner;
        const Extent extent = outline.extentOf(u64(std::clamp(
            i64(outline.width() / 2), column - kReach, i64{column} + patch.columns - 1)));
        return row + patch.rows > extent.firstRow &&
               row - kReach < i64(extent.firstRow + extent.height);
    }

    HOST_DEVICE Position chunkOf(Spot spot) const {
        return chunkAt(scan.positionAt(spot), {-i32(kMostPeels), -i32(kMostPeels)});
    }

    HOST_DEVICE bool isCandidate(Spot spot) const {
        return mayHoldCluster(scan.pattern.rule, scan.seeds[spot.world], chunkOf(spot), kind,
                              least);
    }
};

}  // namespace slime
