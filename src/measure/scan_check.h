// A scan kernel against the reference, around one known match.
#pragma once

#include "tasks/recheck.h"
#include "tasks/scan/known_scans.h"

namespace slime {

// Asks the reference about every position of the area. They ascend.
inline std::vector<Spot> referenceSpots(const Pattern& pattern, SlimeRule rule,
                                        std::span<const u64> seeds, const ScanArea& area) {
    std::vector<Spot> spots;
    const Scan scan{{nullptr, 0, 0, rule}, area, seeds.data(), u32(seeds.size()), nullptr};
    for (u64 i = 0; i < scan.spotCount(); ++i) {
        const Spot spot = scan.spotAt(i);
        const Position at = area.outline.at(spot.column, spot.row);
        if (area.outline.contains(spot.column, spot.row) &&
            referenceShows(pattern, rule, seeds[spot.world], at))
            spots.push_back(spot);
    }
    std::ranges::sort(spots);
    return spots;
}

}  // namespace slime
