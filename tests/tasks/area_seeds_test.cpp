// `farm` without a seed in an area, which takes its sites in groups.
#include <fmt/format.h>

#include <random>
#include <set>

#include "api/api.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/rows.h"
#include "tasks/area_seeds/area_seeds_task.h"
#include "tasks/area_seeds/group_chooser.h"
#include "tasks/best_seeds/best_seeds_task.h"

namespace slime::test {
namespace {

// The lines of the result.
size_t compareWithSiteBySite(const Region& region, const FarmRules& rules) {
    const FarmQuery query{{}, Where(region), rules, nullptr};
    const std::string alone = csvOf(BestSeedsTask(only(makeDevice()), query));
    CHECK((csvOf(AreaSeedsTask(only(makeDevice()), query)) == alone));
    return linesOf(alone).size();
}

TEST_CASE("the groups of an area have each of its sites once", "[host]") {
    constexpr i32 kLast = std::numeric_limits<i32>::max();
    constexpr i32 kFirst = std::numeric_limits<i32>::min();
    std::mt19937_64 random(54);
    std::vector<Position> scattered = {{kFirst, kLast}, {kLast, kFirst}, {kLast - 1, kFirst}};
    for (u32 i = 0; i < 700; ++i)
        scattered.push_back({i32(random() % 41) - 20, i32(random() % 41)});
    for (const Where& where :
         {Where(Region::around({7, -3}, 31, Shape::circle)),
          Where(Region::between({kLast - 13, 0}, {kLast, 0})), Where(scattered)}) {
        std::multiset<std::pair<i32, i32>> expected;
        for (u64 i = 0; i < where.size(); ++i) expected.emplace(where.at(i).x, where.at(i).z);
        for (u32 size = 0; size < kSquareSites; ++size) {
            const BlockSize most{size / kSquareSide + 1, size % kSquareSide + 1};
            std::multiset<std::pair<i32, i32>> sites;
            for (const SiteTile& tile : tilesOf(where))
                for (const RootJob& group : tile.groups(most))
                    for (u32 left = group.members; left != 0; left &= left - 1) {
                        const Position site = group.siteOf(lowestBit(left));
                        REQUIRE(u32(site.x - group.site.x) < most.width);
                        sites.emplace(site.x, site.z);
                    }
            CHECK((sites == expected));
        }
    }
}

TEST_CASE("groups grow with the cutoff", "[host]") {
    const FarmRules rules{ScoreBy::chunks, "ring", 24, {}};
    const RootSearch search(rules, nullptr);
    const SiteTile tile = tilesOf(Where(Region::between({0, 0}, {11, 11}))).at(0);
    GroupChooser chooser(search);
    CHECK(chooser.groupsOf(tile, 30).size() == 144);
    CHECK(chooser.groupsOf(tile, 60).size() <= 16);
    CHECK(chooser.groupsOf(tile, 70).size() == 9);
    const RootSearch plain(rules, kernelNamed("plain-seeds"));
    CHECK(GroupChooser(plain).groupsOf(tile, 70).size() == 144);
}

TEST_CASE("an area's units have every lot once, and every shard has the hunt", "[host]") {
    const auto [lots, hunted] = GENERATE(table<u64, u32>({{128, 0}, {131, 3}, {9'000'064, 64}}));
    const AreaSeedsPlan plan(lots, hunted, {ScoreBy::chunks, "ring", 0, {}});
    REQUIRE(plan.units <= kMaxUnits);
    u64 next = 0;
    for (u32 unit = 0; unit < plan.units && plan.lotsOf(unit).first == next; ++unit)
        next += plan.lotsOf(unit).count;
    CHECK(next == lots);
    std::vector<u32> visits(plan.units);
    for (u32 shard = 0; shard < 3; ++shard)
        for (const u32 unit : plan.unitsOf({shard, 3})) ++visits.at(unit);
    CHECK(std::ranges::count(visits.begin(), visits.begin() + hunted, 3U) == hunted);
    CHECK(std::ranges::count(visits, 1U) == plan.units - hunted);
}

// Few roots have so many even cells, so these are quick on a CPU too. The only seed that fills the
// 4x4 has a chunk that gains.
TEST_CASE("an area has the rows that its sites have alone") {
    CHECK(compareWithSiteBySite(Region::between({51070, 419125}, {51071, 419126}),
                                {ScoreBy::chunks, "5x5", 24, {{}, 0, 25, 0}}) > 1);
    CHECK(compareWithSiteBySite(Region::between({1210171, -401011}, {1210172, -401011}),
                                {ScoreBy::chunks, "4x4", 24, {{}, 0, 16, 0}}) > 1);
}

// Each area crosses the edge of a tile.
TEST_CASE("an area has the rows that its sites have alone, at low cutoffs", "[gpu]") {
    CHECK(compareWithSiteBySite(Region::between({-14, 9}, {-2, 11}),
                                {ScoreBy::chunks, "ring", 24, {{}, 0, 52, 0}}) > 100);
    CHECK(compareWithSiteBySite(Region::between({-2, -41}, {-1, -29}),
                                {ScoreBy::blocks, "ring", 24, {{}, 0, 14'300, 0}}) > 100);
    FarmRules ranked{ScoreBy::chunks, "9x9", 24, {{}, 200, 0, 2}};
    ranked.rule = SlimeRule(-77);
    CHECK(compareWithSiteBySite(Region::between({220, 436}, {232, 437}), ranked) == 201);
}

TEST_CASE("a run directory carries an area's cutoff to the next run") {
    const ScratchFolder folder;
    const FarmRequest request{
        .search = {.area = {Area::Between{Position{229, 436}, Position{230, 436}}},
                   .run = {folder.path("run")}},
        .score = {ScoreBy::chunks},
        .top = 1};
    const auto leastFound = [&](auto isEnough) {
        Stop stop;
        u32 batches = 0;
        u32 least = ~0U;
        const auto watch = [&](SeedResult& result) {
            for (const ScoredSeed& found : result.seeds)
                if (found.score > 25) least = std::min(least, found.score);
            if (isEnough(++batches)) stop.request(Stop::Cause::interrupted);
        };
        Context context(alteredDevice({.afterSeeds = watch}));
        Recording recording;
        answer(request, context, recording, stop);
        return least;
    };
    const auto hasHunted = [&](u32 /*batches*/) {
        return storedManifest(folder.path("run")) &&
               StoredRun(std::array{folder.path("run")}).unitsDone() != 0;
    };
    CHECK(leastFound(hasHunted) < 65);
    CHECK(leastFound([](u32 batches) { return batches == 6; }) >= 65);
}

TEST_CASE("an area is cut into the same units for either kernel", "[host]") {
    const std::string query = "farm --radius 3 --at-least 10000000 --dry-run --kernel ";
    CHECK_THAT(programOutput(query + "walk-seeds"), says("parts: 128\n"));
    CHECK_THAT(programOutput(query + "plain-seeds"), says("parts: 128\n"));
}

TEST_CASE("shards of an area in directories of their own give the bytes of one run", "[gpu]") {
    const ScratchFolder folder;
    const std::string query =
        "farm --blocks --center 3680,6990 --radius 24 --shape circle --top 30";
    const std::string expected = programOutput(query);
    CHECK(linesOf(expected).size() == 31);
    for (u32 shard = 0; shard < 2; ++shard)
        programOutput(fmt::format("{} --shard {}/2 --run-dir {}", query, shard,
                                  folder.path(std::to_string(shard))));
    CHECK(outputOf(fmt::format("pipeline_bench merge {} {}", folder.path("0"), folder.path("1"))) ==
          expected);
}

}  // namespace
}  // namespace slime::test
