// One seeded scan on every kernel, against the reference.
#pragma once

#include <random>

#include "measure/scan_check.h"
#include "support/catch.h"

namespace slime::test {

// Across 0, at a tile's edge, at the border, at the ends of the 32-bit range, or anywhere.
inline i32 randomCorner(std::mt19937_64& random, u64 length) {
    const i64 last = std::numeric_limits<i32>::max() + i64{1} - i64(length);
    const std::array<i64, 6> corners = {-i64(length / 2),
                                        kTileSide - i64(length / 2),
                                        kLastWorldChunk + 1 - i64(length),
                                        last,
                                        std::numeric_limits<i32>::min(),
                                        std::min<i64>(i32(random()), last)};
    return i32(corners.at(random() % corners.size()));
}

inline ScanArea randomArea(std::mt19937_64& random, u32 mostSpots) {
    constexpr std::array<std::array<u32, 2>, 8> kCopies = {
        {{1, 1}, {1, 1}, {1, 1}, {2, 3}, {1, 29}, {29, 29}, {70, 2}, {3, 70}}};
    const auto [copiesX, copiesZ] = kCopies.at(random() % kCopies.size());
    const u32 each = mostSpots / copiesX / copiesZ;
    const auto columns = u32(1 + random() % std::min(each, 1U << random() % 10));
    const auto rows = u32(1 + random() % std::min(each / columns, 1500U));
    const auto firstColumn = u32(random() % 3);
    // The outline may end inside the last copy.
    u64 width =
        u64{copiesX - 1} * kTileSide + firstColumn + columns - random() % 2 * (random() % columns);
    u64 height = u64{copiesZ - 1} * kTileSide + rows - random() % 2 * (random() % rows);
    const Shape shape = copiesX == copiesZ ? Shape(random() % 3) : Shape::square;
    if (shape != Shape::square) width = height = std::max(width, height) | 1;
    const Position corner{randomCorner(random, width), randomCorner(random, height)};
    return {{corner,
             {addWrapping(corner.x, i32(width - 1)), addWrapping(corner.z, i32(height - 1))},
             shape},
            firstColumn,
            columns,
            rows,
            copiesX,
            copiesZ,
            u32(random() % 9)};
}

// Some of the seed's real chunks at the position, among them the one at `kept`.
inline Pattern patternSeenAt(std::mt19937_64& random, SlimeRule rule, u64 seed, Position at,
                             BlockSize size, Cell kept) {
    std::array<std::vector<Cell>, 2> cells;
    const std::array<u64, 2> most = {random() % 12, random() % 9};
    const auto take = [&](Cell cell, bool always) {
        const bool isSlime = reference::isSlimeChunk(
            seed, reference::offsetChunk({at.x, at.z}, cell.dx, cell.dz), rule.slimeSeed());
        std::vector<Cell>& kind = cells.at(isSlime ? 1 : 0);
        if ((always || kind.size() < most.at(isSlime ? 1 : 0)) &&
            std::ranges::count(kind, cell) == 0)
            kind.push_back(cell);
    };
    take(kept, true);
    for (u32 i = 0; i < 200; ++i)
        take({i32(random() % size.width), i32(random() % size.height)}, false);
    std::ranges::shuffle(cells[1], random);
    return {cells[1], cells[0]};
}

// The first world has the pattern planted, half of the time over a chunk that gains. Returns the
// number of matches.
inline u64 checkRandomScan(Device& device, std::mt19937_64& random, u32 mostSpots) {
    const SlimeRule rule(random() % 4 == 0 ? -424242 : kUsualSlimeSeed);
    std::vector<u64> seeds(1 + random() % 3);
    for (u64& seed : seeds) seed = random();
    const ScanArea area = randomArea(random, mostSpots / u32(seeds.size()));
    const Scan spots{{nullptr, 0, 0, rule}, area, nullptr, 1, nullptr};
    const Spot planted = spots.spotAt(random() % spots.spotCount());
    const Position at = area.outline.at(planted.column, planted.row);
    const BlockSize size{u32(1 + random() % (2U << random() % 6)),
                         u32(1 + random() % (2U << random() % 6))};
    const Cell kept{i32(random() % size.width), i32(random() % size.height)};
    if (random() % 2 == 0)
        seeds[0] = gainingInputs(rule)[random() % kGainingInputs] -
                   termX(addWrapping(at.x, kept.dx)) - termZ(addWrapping(at.z, kept.dz));
    const Pattern pattern = patternSeenAt(random, rule, seeds[0], at, size, kept);

    const std::vector<Spot> expected = referenceSpots(pattern, rule, seeds, area);
    REQUIRE(std::ranges::binary_search(expected, planted) ==
            area.outline.contains(planted.column, planted.row));
    std::vector<u64> counts(seeds.size() * area.strips());
    for (const Spot spot : expected)
        ++counts.at(spot.world * area.strips() +
                    ((spot.column - area.firstColumn) % kTileSide >> area.stripBits));
    const auto scanner = device.scanner(pattern, rule);
    for (const Kernel& kernel : kKernels) {
        if (!takesPattern(kernel, pattern)) continue;
        CAPTURE(kernel.name, seeds[0], at.x, at.z, area.columns, area.rows, area.copiesX,
                area.copiesZ, expected.size());
        std::vector<Spot> found = scanner->run({seeds, area, &kernel}).matches;
        std::ranges::sort(found);
        CHECK((found == expected));
        CHECK((scanner->run({seeds, area, &kernel, true}).counts == counts));
    }
    return expected.size();
}

}  // namespace slime::test
