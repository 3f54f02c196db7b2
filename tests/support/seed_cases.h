// Checks of the engines that search all seeds for a farm, on any device.
#pragma once

#include <set>

#include "cpu/cpu_device.h"
#include "measure/seed_check.h"
#include "search/best_seeds/rich_roots.h"
#include "support/catch.h"
#include "tasks/farm/farm_rules.h"

namespace slime::test {

inline Score scoreOf(ScoreBy by, const char* mask) { return FarmRules{by, mask, 24, {}}.score(); }

inline void checkOnEveryKernel(Device& device, const SeedCase& test,
                               const std::vector<ScoredSeed>& expected) {
    const auto tables = ScoreTables::of(test.score);
    const auto finder = device.bestSeedFinder(*tables, test.rule);
    for (const Kernel& kernel : kKernels) {
        if (!takesCells(kernel, siteCellsOf(*tables).size())) continue;
        CAPTURE(kernel.name);
        CHECK((test.seedsBy(*finder, &kernel) == expected));
    }
}

inline void checkRootRater(Device& device) {
    const SlimeRule rule(-5);
    const std::vector<SiteCell> cells =
        siteCellsOf(*ScoreTables::of(scoreOf(ScoreBy::chunks, "9x5")));
    const std::array<Position, 2> sites = {{{3, -4}, {900'001, 436}}};
    const auto evensOf = [&](Position site, u32 root) {
        return u32(std::ranges::count_if(cells, [&](SiteCell cell) {
            return rule.isEven(CellTerm::of(site, cell).inputOf(root));
        }));
    };
    constexpr u32 kLeast = 33;
    std::set<std::pair<u32, u32>> expected;
    u32 most = 0;
    for (u32 site = 0; site < sites.size(); ++site) {
        const std::vector<u32> roots = RichRoots(cells, rule).at(sites.at(site));
        CHECK(std::set(roots.begin(), roots.end()).size() == kRootCount);
        CHECK(std::ranges::is_sorted(roots, std::greater(),
                                     [&](u32 root) { return evensOf(sites.at(site), root); }));
        most = std::max(most, evensOf(sites.at(site), roots.front()));
        for (u32 i = 0; evensOf(sites.at(site), roots[i]) >= kLeast; ++i)
            expected.emplace(site, roots[i]);
    }
    REQUIRE(expected.size() > 100);

    const auto rater = device.rootRater(cells, rule);
    CHECK(std::ranges::max(rater->mostEvens(sites, 1)) == most);
    const std::vector<RatedRoot> rated = rater->rateRich(sites, kLeast, 32, Stop());
    const std::vector<RatedRoot> onCpu =
        cpu::makeDevice(1)->rootRater(cells, rule)->rate(sites, rated, 32, Stop());
    std::set<std::pair<u32, u32>> found;
    for (size_t i = 0; i < rated.size(); ++i) {
        found.emplace(rated[i].site, u32{rated[i].root});
        REQUIRE(std::abs(i32(rated[i].promise) - i32(onCpu[i].promise)) <= 1);
        REQUIRE(u32{rated[i].promise} > 32 * kLeast / 4);
    }
    CHECK((found == expected));
}

}  // namespace slime::test
