// Small searches around a site that is known, for the checks of a device.
#pragma once

#include "tasks/farm/farm_query.h"
#include "tasks/scan/known_scans.h"

namespace slime {

// A square of this side with the site in it, and so many copies along x.
inline ScanArea copiesAround(Position at, u32 side, u32 copies) {
    ScanArea area = areaAround(at, side, copies);
    const Outline rows = areaAround(at, side, 1).outline;
    area.outline.northWest.z = rows.northWest.z;
    area.outline.southEast.z = rows.southEast.z;
    area.copiesZ = 1;
    return area;
}

// Each is the only site of its area with that score. The second has a chunk that gains.
inline bool findsKnownFarms(Device& device, const Kernel* kernel) {
    const auto finds = [&](const char* mask, Site known) {
        const auto tables = ScoreTables::of(FarmRules{ScoreBy::chunks, mask, 0, {}}.score());
        const ScanArea area = copiesAround(known.at, 16, 29);
        const auto seed = u64(known.seed);
        const std::vector<ScoredSpot> found = device.siteFinder(*tables, SlimeRule())
                                                  ->run({{&seed, 1}, area, {known.score}, kernel})
                                                  .sites;
        return !found.empty() && std::ranges::all_of(found, [&](const ScoredSpot& each) {
            return area.outline.at(each.spot.column, each.spot.row) == known.at &&
                   each.score == known.score;
        });
    };
    return finds("ring", {1234, {774941, 1665913}, 56}) &&
           finds("4x4", {3687506743285, {1210172, -401011}, 16});
}

}  // namespace slime
