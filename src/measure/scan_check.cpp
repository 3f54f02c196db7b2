#include "measure/scan_check.h"

namespace slime {

std::vector<ScanCase> denseScanCases(SlimeRule rule) {
    std::vector<ScanCase> cases;
    for (const char* pattern : {"2x1", "#.?/?##", "..../..../...."}) {
        cases.push_back({fmt::format("{} in a known world", pattern),
                         parsePattern(pattern).pattern,
                         rule,
                         {1234, u64(-5)},
                         areaAround({0, 0}, 40, 8)});
    }
    return cases;
}

void forEachSpot(u32 worlds, const ScanArea& area, const std::function<void(Spot)>& visit) {
    for (u32 world = 0; world < worlds; ++world) {
        for (u32 x = 0; x < area.copiesX * area.columns; ++x) {
            const u32 column = area.firstColumn + x / area.columns * kTileSide + x % area.columns;
            for (u32 z = 0; z < area.copiesZ * area.rows; ++z) {
                const u32 row = area.firstRow + z / area.rows * kTileSide + z % area.rows;
                if (area.outline.contains(column, row)) visit({world, column, row});
            }
        }
    }
}

std::vector<Spot> referenceSpots(const Pattern& pattern, SlimeRule rule, std::span<const u64> seeds,
                                 const ScanArea& area) {
    std::vector<Spot> spots;
    forEachSpot(u32(seeds.size()), area, [&](Spot spot) {
        if (referenceShows(pattern, rule, seeds[spot.world],
                           area.outline.at(spot.column, spot.row)))
            spots.push_back(spot);
    });
    return spots;
}

}  // namespace slime
