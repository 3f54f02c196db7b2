// How large the groups of a tile should be. A larger one shares its walk among more sites, but more
// of its middles pass, the more so at hot sites and a low cutoff. Only speed depends on it.
#pragma once

#include "tasks/area_seeds/site_tiles.h"
#include "tasks/best_seeds/root_worker.h"

namespace slime {

class GroupChooser {
public:
    explicit GroupChooser(const RootSearch& search);

    // From a sample of walks on the host. It keeps its last answer while that holds.
    const std::vector<RootJob>& groupsOf(const SiteTile& tile, u32 cutoff);

private:
    double costOf(std::span<const RootJob> groups, u32 cutoff) const;

    const RootSearch& search_;
    MiddleWalk walk_;
    std::vector<GroupCell> cells_;
    const SiteTile* tile_ = nullptr;
    u32 cutoff_ = 0;
    std::vector<RootJob> groups_;
};

}  // namespace slime
