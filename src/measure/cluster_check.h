// What the cluster kernel must find, by the reference.
#pragma once

#include "measure/scan_check.h"

namespace slime {

struct ClusterCase {
    std::string name;
    SlimeRule rule;
    std::vector<u64> seeds;
    ScanArea area;
    u32 least;

    // Each group of so many chunks, by its first chunk within the outline. They ascend.
    std::vector<Spot> referenceGroups() const {
        std::set<Spot> groups;
        forEachSpot(u32(seeds.size()), area, [&](Spot spot) {
            addGroup(groups, spot.world, area.outline.at(spot.column, spot.row));
        });
        return {groups.begin(), groups.end()};
    }

    // The same from a kernel's candidates.
    std::vector<Spot> groupsBy(ClusterFinder& finder) const {
        const ClusterPatches patches(area.outline);
        const Peeling batch = patches.peeling(rule, seeds, 0, u32(patches.count() * seeds.size()),
                                              ClusterKind::group, least);
        std::set<Spot> groups;
        for (const Spot spot : finder.candidatesOf(batch))
            addGroup(groups, spot.world, batch.chunkOf(spot));
        return {groups.begin(), groups.end()};
    }

    void addGroup(std::set<Spot>& groups, u32 world, Position at) const {
        const std::set<reference::Chunk> group =
            reference::groupOf(seeds[world], {at.x, at.z}, referenceRule(rule));
        const Position corner = area.outline.northWest;
        for (const auto [x, z] : group) {
            if (group.size() < least || !area.outline.contains(Position{x, z})) continue;
            groups.insert({world, u32(x) - u32(corner.x), u32(z) - u32(corner.z)});
            return;
        }
    }
};

// Sizes that take no peel, one and two, over several patches.
inline std::vector<ClusterCase> builtInClusterCases(SlimeRule rule = SlimeRule()) {
    const ScanArea area{{{-350, -300}, {-51, 299}}, 0, 300, 600};
    std::vector<ClusterCase> cases;
    for (const u32 least : {2U, 5U, 9U})
        cases.push_back({fmt::format("clusters of {}", least), rule, {1234, 5}, area, least});
    return cases;
}

}  // namespace slime
