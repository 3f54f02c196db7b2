#include "measure/scan_check.h"

namespace slime {

std::vector<ScanCase> denseScanCases() {
    std::vector<ScanCase> cases;
    for (const char* pattern : {"2x1", "#.?/?##", "..../..../...."}) {
        cases.push_back({fmt::format("{} in a known world", pattern),
                         parsePattern(pattern).pattern,
                         SlimeRule(),
                         {1234, u64(-5)},
                         areaAround({0, 0}, 40, 8)});
    }
    return cases;
}

std::optional<std::string> firstDifference(const ScanCase& test, std::span<const Spot> expected,
                                           std::span<const Spot> found) {
    const auto [wanted, got] = std::ranges::mismatch(expected, found);
    if (wanted == expected.end() && got == found.end()) return std::nullopt;
    const bool lacks = got == found.end() || (wanted != expected.end() && *wanted < *got);
    const Spot spot = lacks ? *wanted : *got;
    const Position at = test.area.outline.at(spot.column, spot.row);
    return fmt::format("{} seed {} at {},{}", lacks ? "lacks" : "has an extra",
                       i64(test.seeds.at(spot.world)), at.x, at.z);
}

std::vector<Spot> referenceSpots(const Pattern& pattern, SlimeRule rule, std::span<const u64> seeds,
                                 const ScanArea& area) {
    std::vector<Spot> spots;
    for (u32 world = 0; world < seeds.size(); ++world) {
        for (u32 x = 0; x < area.copiesX * area.columns; ++x) {
            const u32 column = area.firstColumn + x / area.columns * kTileSide + x % area.columns;
            for (u32 z = 0; z < area.copiesZ * area.rows; ++z) {
                const u32 row = z / area.rows * kTileSide + z % area.rows;
                if (area.outline.contains(column, row) &&
                    referenceShows(pattern, rule, seeds[world], area.outline.at(column, row)))
                    spots.push_back({world, column, row});
            }
        }
    }
    return spots;
}

}  // namespace slime
