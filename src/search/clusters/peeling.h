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

// A word without its leaves, from the four words around it. Wrong words beyond a patch's edge spoil
// one more chunk with each peel, which is why its positions lie kMostPeels inside.
HOST_DEVICE inline u32 peeledWord(u32 bits, u32 west, u32 east, u32 before, u32 after) {
    const u32 north = funnelShiftRight(before, bits, 31);
    const u32 south = funnelShiftRight(bits, after, 1);
    const u32 twoOfThree = (north & south) | (west & (north | south));
    return bits & (twoOfThree | (east & (north | south | west)));
}

// Of a patch's peeled positions, those with none to the east or the south. Every group that has any
// keeps one.
HOST_DEVICE inline u32 lastInWord(const Patch& patch, const u32* bits, u32 column, u32 word) {
    if (column - kMostPeels >= patch.columns) return 0;
    const u32* own = bits + word * kPatchColumns + column;
    const u32 inPatch = *own & RowRange{kMostPeels, kMostPeels + patch.rows}.bitsOf(word);
    return inPatch & ~(inPatch >> 1) & ~(column - kMostPeels + 1 < patch.columns ? own[1] : 0);
}

// The position of one of its bits.
HOST_DEVICE inline Spot spotOfBit(const Patch& patch, u32 column, u32 row) {
    return {patch.corner.world, patch.corner.column + column - kMostPeels,
            patch.corner.row + row - kMostPeels};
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

    // isSlime(seed, chunk) is the rule, in whichever way is quickest.
    template <class IsSlime>
    HOST_DEVICE bool isCandidate(Spot spot, IsSlime isSlime) const {
        const u64 seed = scan.seeds[spot.world];
        const Position start = chunkOf(spot);
        const Group<FewCells> group([&](Cell cell) { return isSlime(seed, chunkAt(start, cell)); });
        return mayHoldCluster(group, kind, least);
    }
};

}  // namespace slime
