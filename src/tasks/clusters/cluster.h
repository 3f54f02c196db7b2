// A cluster as it is stored and listed.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "search/clusters/groups.h"

namespace slime {

struct Cluster {
    i64 seed;
    // The north-west corner of its box.
    Position corner;
    // From there, by z and then by x.
    std::vector<Cell> cells;

    bool operator==(const Cluster&) const = default;

    u32 chunks() const { return u32(cells.size()); }
    BlockSize box() const;
    // That of its chunks which is nearest to the middle of the box, as a place to go to.
    Position middle() const;
    // With # and ?, as --pattern takes it.
    std::string pattern() const;
};

// Those of so many chunks or more in the group of `chunk` that have a wanted chunk.
std::vector<Cluster> clustersAround(SlimeRule rule, u64 seed, Position chunk, ClusterKind kind,
                                    u32 least, const std::function<bool(Position)>& isWanted);

// The cells may come in any order, and count from any origin.
Cluster clusterOf(u64 seed, Position origin, std::span<const Cell> given);

// By the reference.
bool isWholeCluster(const Cluster& cluster, ClusterKind kind, SlimeRule rule);

}  // namespace slime
