// One seeded search for farms on every kernel, against the reference.
#pragma once

#include "measure/farm_check.h"
#include "support/random_scans.h"

namespace slime::test {

inline void checkOnEveryKernel(Device& device, const FarmCase& test,
                               const std::vector<ScoredSpot>& expected) {
    const auto tables = ScoreTables::of(test.score);
    const auto finder = device.siteFinder(*tables, test.rule);
    for (const Kernel& kernel : kKernels) {
        if (!takesScore(kernel, *tables) || !kernel.fits(device.info().hardware)) continue;
        if (test.rule.isBedrock() && !kernel.takesBedrock()) continue;
        CAPTURE(kernel.name, test.name, test.seeds[0], test.least, test.area.columns,
                test.area.rows, test.area.copiesX, expected.size());
        CHECK((test.sitesBy(*finder, &kernel) == expected));
    }
}

inline std::string randomMask(std::mt19937_64& random) {
    const u64 longest = std::array<u64, 4>{4, 17, 17, 64}.at(random() % 4);
    const u64 width = longest - random() % (longest / 2);
    std::string mask = "#";
    for (u64 cell = 1, cells = width * (longest - random() % (longest / 2)); cell < cells; ++cell)
        mask += std::string(cell % width == 0 ? "/" : "") + (random() % 8 == 0 ? '.' : '#');
    return mask;
}

// The first world has a chunk in the area that gains or loses. Returns the number of sites.
inline u64 checkRandomFarm(Device& device, std::mt19937_64& random, u32 mostSites) {
    const auto by = ScoreBy(std::array{0, 1, 1, 2}.at(random() % 4));
    const std::string mask =
        random() % 2 == 0 ? std::array{"ring", "disc"}.at(random() % 2) : randomMask(random);
    const auto height = u32(random() % 2 == 0 ? 24 : random() % 128);
    FarmCase test{mask,
                  FarmRules{by, mask, height, {}}.score(),
                  SlimeRule(random() % 4 == 0 ? -424242 : kUsualSlimeSeed),
                  {random(), random()},
                  {},
                  0};
    test.area = randomArea(
        random,
        std::max(mostSites * 200 / u32(std::max<size_t>(test.score.mask.slime().size(), 200)),
                 2U * 29 * 29) /
            2);
    if (test.area.copiesZ == 1 && test.area.rows > 5)
        test.area.rows -= test.area.firstRow = u32(random() % 5);
    const Scan spots{{nullptr, 0, 0, test.rule}, test.area, nullptr, 1, nullptr};
    const Position at = spots.positionAt(spots.spotAt(random() % spots.spotCount()));
    const u64 redrawn =
        random() % 2 == 0
            ? gainingInputs(test.rule)[random() % kGainingInputs]
            : inputWithFirstState(test.rule, (u64{kLeastRedrawn} << 17) + random() % kTileSide);
    test.seeds[0] = redrawn - termX(at.x) - termZ(at.z);

    std::vector<ScoredSpot> expected = test.referenceSites();
    std::vector<u32> scores(expected.size());
    std::ranges::transform(expected, scores.begin(), &ScoredSpot::score);
    std::ranges::sort(scores, std::greater());
    test.least = scores.empty() ? 0 : scores[scores.size() / (2U << random() % 7)];
    std::erase_if(expected, [&](const ScoredSpot& site) { return site.score < test.least; });
    checkOnEveryKernel(device, test, expected);
    return expected.size();
}

}  // namespace slime::test
