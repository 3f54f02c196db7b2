// The cluster kernel against the reference, in one seeded area.
#pragma once

#include "measure/cluster_check.h"
#include "support/random_scans.h"

namespace slime::test {

// It is wider or taller than a patch, or both.
inline Outline randomOutline(std::mt19937_64& random) {
    const auto shape = Shape(random() % 4 % 3);
    u64 width = random() % 2 == 0 ? 1 + random() % 30 : 240 + random() % 300;
    u64 height = width < 240 || random() % 4 == 0 ? 500 + random() % 30 : 1 + random() % 100;
    if (shape != Shape::square) width = height = (245 + random() % 20) | 1;
    const Position corner{randomCorner(random, width), randomCorner(random, height)};
    return {corner, chunkAt(corner, {i32(width - 1), i32(height - 1)}), shape};
}

// A Java world has a chunk in it that gains or loses. Returns the number of groups.
inline u64 checkRandomClusters(ClusterFinder& finder, std::mt19937_64& random, SlimeRule rule) {
    const Outline outline = randomOutline(random);
    const Position at = outline.at(u32(outline.width() / 2), u32(random() % outline.height()));
    const u64 redrawn =
        random() % 2 == 0
            ? gainingInputs(rule)[random() % kGainingInputs]
            : inputWithFirstState(rule, (u64{kLeastRedrawn} << 17) + random() % kTileSide);
    const ClusterCase test{"",
                           rule,
                           {redrawn - termX(at.x) - termZ(at.z)},
                           {outline, 0, u32(outline.width()), u32(outline.height())},
                           u32(1 + random() % 5)};
    const std::vector<Spot> expected = test.referenceGroups();
    CAPTURE(test.seeds[0], outline.northWest.x, outline.northWest.z, outline.width(),
            outline.height(), test.least, expected.size());
    CHECK((test.groupsBy(finder) == expected));
    return expected.size();
}

}  // namespace slime::test
