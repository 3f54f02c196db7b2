// The engine that finds the large clusters of known worlds.
#pragma once

#include <span>
#include <vector>

#include "search/clusters/peeling.h"
#include "search/kernels.h"

namespace slime {

// Cuts a region into patches, which are numbered from north to south, and then from west to east.
class ClusterPatches {
public:
    explicit ClusterPatches(const Outline& outline)
        : area_{outline, 0, u32(outline.width()) + kReach, u32(outline.height()) + kReach},
          grid_(PatchGrid::of(area_, {kReach + 1, kReach + 1}, false)) {}

    u64 count() const { return grid_.perWorld(); }
    u64 numberOf(Spot spot) const {
        return u64{spot.column / kColumns} * grid_.countZ + spot.row / (kPatchRows - kReach);
    }

    // So many patches from `first` on, which in several worlds are all of them.
    Peeling peeling(SlimeRule rule, std::span<const u64> seeds, u64 first, u32 patches,
                    ClusterKind kind, u32 least) const {
        ScanArea area = area_;
        area.firstColumn = takeColumns(first);
        area.columns -= area.firstColumn;
        const Scan scan{{nullptr, 0, 0, rule}, area,    seeds.data(),
                        u32(seeds.size()),     nullptr, {kReach, kReach}};
        return {scan, grid_, u32(first), patches, kind, least, peelsFor(kind, least)};
    }

private:
    static constexpr u32 kReach = 2 * kMostPeels;
    static constexpr u32 kColumns = kPatchColumns - kReach;

    // Those before the patch. What is left of its number then has 32 bits.
    u32 takeColumns(u64& patch) const {
        const auto columns = u32(patch / grid_.countZ * kColumns);
        patch %= grid_.countZ;
        return columns;
    }

    ScanArea area_;
    PatchGrid grid_;
};

class ClusterFinder {
public:
    virtual ~ClusterFinder() = default;

    // In any order. Over all patches, the *candidates* include a chunk in the group of each cluster
    // that is large enough and has a chunk within the outline.
    virtual std::vector<Spot> candidatesOf(const Peeling& batch) = 0;
};

}  // namespace slime
