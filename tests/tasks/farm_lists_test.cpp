// Areas of blocks, crowded lists and few layouts, each against a search of every case.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <random>

#include "farm_reference.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/program.h"
#include "support/sample.h"
#include "tasks/crowded/free_ground.h"
#include "tasks/farm/recount.h"

namespace slime::test {
namespace {

using Numbers = std::vector<i64>;

// The seven figures of each row, by slime chunks alone.
std::vector<Numbers> farmsOf(const std::string& arguments) {
    const std::vector<std::string> lines = linesOf(programOutput("farm --no-biomes " + arguments));
    std::vector<Numbers> rows;
    for (std::string line : std::span(lines).subspan(1)) {
        std::ranges::replace(line, ',', '\n');
        const std::vector<std::string> fields = linesOf(line);
        Numbers& row = rows.emplace_back();
        for (const std::string& field : std::span(fields).first(7))
            row.push_back(std::stoll(field));
    }
    return rows;
}

TEST_CASE("an area of blocks has every standing block inside it, and no other") {
    std::mt19937_64 random(7);
    for (u32 round = 0; round < 12; ++round) {
        const i64 seed = i64(random());
        const Block center{i64(random() % 4000) - 2000, i64(random() % 4000) - 2000};
        const i64 radius = std::array{0, 11, 40, 75}[round % 4];
        const u32 shape = round % 3;
        const bool byChunks = round % 5 == 0;
        const Recounter recounter(FarmRules{ScoreBy::blocks, "ring", 24, {}});
        std::map<std::pair<i32, i32>, Numbers> bestOfSite;
        for (i64 dx = -radius; dx <= radius; ++dx) {
            for (i64 dz = -radius; dz <= radius; ++dz) {
                if ((shape == 1 && dx * dx + dz * dz > radius * radius) ||
                    (shape == 2 && std::abs(dx) + std::abs(dz) > radius))
                    continue;
                const Block block{center.x + dx, center.z + dz};
                const auto [x, z] = chunkOf(block);
                const i64 blocks = recounter.counter()
                                       .standingOn(u64(seed), {x, z}, block.x, block.z)
                                       .spawningBlocks;
                Numbers& best = bestOfSite[{x, z}];
                if (best.empty() || blocks > best[6])
                    best = {
                        seed,    x,       z,     recounter.counter().slimeChunks(u64(seed), {x, z}),
                        block.x, block.z, blocks};
            }
        }
        std::vector<Numbers> expected;
        expected.reserve(bestOfSite.size());
        for (const auto& [site, row] : bestOfSite) expected.push_back(row);
        std::ranges::sort(expected, {}, [&](const Numbers& row) {
            return std::tuple(-row[byChunks ? 3 : 6],
                              squared(row[4] - center.x) + squared(row[5] - center.z), row[1],
                              row[2]);
        });
        expected.resize(std::min<size_t>(expected.size(), round < 6 ? 5 : 200));
        CAPTURE(round);
        CHECK(farmsOf(fmt::format("--seed={} --blocks --center={},{} --radius {} --shape {} --by "
                                  "{} --apart 0 --top {}",
                                  seed, center.x, center.z, radius,
                                  std::array{"square", "circle", "diamond"}[shape],
                                  byChunks ? "chunks" : "blocks", round < 6 ? 5 : 200)) ==
              expected);
    }
}

TEST_CASE("the best place may lie in a chunk that the area only touches") {
    const std::string world = "--seed=-4172144997902289642 --blocks --top 1 ";
    const Numbers best = {-4172144997902289642, -112, 172, 35, -1787, 2757, 9062};
    CHECK(farmsOf(world + "--center=-1830,2410 --radius 350") == std::vector<Numbers>{best});
    CHECK(farmsOf(world + "--region=-1787,2757,-2000,2400") == std::vector<Numbers>{best});
    CHECK(farmsOf(world + "--region=-1788,2757,-2000,2400").at(0).at(4) <= -1788);
}

TEST_CASE("a crowded list is what thinning out all sites leaves") {
    const auto [area, apart, top] = GENERATE(
        take(sampled(1), table<std::string, i64, size_t>({
                             {"--radius 170", 100, 5},
                             {"--radius 170 --by chunks", 16, 100'000},
                             {"--radius 190 --shape circle --mask 2x2", 41, 100'000},
                             {"--radius 3700 --blocks --shape diamond --center 7,9", 60, 30},
                         })));
    const std::string query = "--seed 11 " + area;
    std::vector<Numbers> expected;
    for (const Numbers& row : farmsOf(query + " --apart 0 --at-least 0")) {
        const auto isNear = [&, gap = apart](const Numbers& other) {
            return std::abs(other[1] - row[1]) < gap && std::abs(other[2] - row[2]) < gap;
        };
        if (expected.size() < top && std::ranges::none_of(expected, isNear))
            expected.push_back(row);
    }
    CHECK(expected.size() >= 5);
    CHECK((farmsOf(fmt::format("{} --apart {} --top {}", query, apart, top)) == expected));
}

TEST_CASE("sites that are far apart are found in a wide area") {
    std::vector<Numbers> found = farmsOf("--seed 1 --radius 20000 --blocks --apart 1000 --top 3");
    for (Numbers& row : found) row = {row[1], row[2], row[6]};
    CHECK(found ==
          std::vector<Numbers>{{635, 266, 11262}, {-613, -910, 10881}, {-511, 985, 10327}});
}

TEST_CASE("the free ground is every site that is far from all that are taken", "[host]") {
    const Region region = Region::around({5, -9}, 60, Shape(GENERATE(0, 1, 2)));
    const std::vector<Position> taken = {{0, 0}, {21, 3}, {-50, -40}, {60, 45}, {-3, 30}};
    std::map<std::pair<i32, i32>, u32> visits;
    for (const Where& piece : freeGround(Where(region), taken, 21, 32))
        for (u64 i = 0; i < piece.size(); ++i) ++visits[{piece.at(i).x, piece.at(i).z}];
    std::map<std::pair<i32, i32>, u32> expected;
    for (u64 i = 0; i < region.size(); ++i) {
        const Position at = region.at(i);
        if (std::ranges::none_of(taken, [&](Position other) {
                return std::abs(other.x - at.x) < 21 && std::abs(other.z - at.z) < 21;
            }))
            expected[{at.x, at.z}] = 1;
    }
    CHECK(expected.size() > 1000);
    CHECK((visits == expected));
}

TEST_CASE("--per-seed ranks the best site of each world") {
    const ScratchFolder folder;
    std::vector<Numbers> expected;
    for (const i64 seed : {3, -8, 1234, 77})
        expected.push_back(farmsOf(fmt::format("--seed={} --radius 60 --top 1", seed)).at(0));
    std::ranges::sort(expected, {}, [](const Numbers& row) { return -row[6]; });
    const std::string query =
        "--radius 60 --per-seed --seeds " + folder.write("seeds", "3\n-8\n1234\n77\n");
    CHECK(farmsOf(query) == expected);
    expected.resize(2);
    CHECK(farmsOf(query + " --top 2 --run-dir " + folder.path("run")) == expected);
}

TEST_CASE("a file of sites is listed whole, and a mask ranks") {
    const ScratchFolder folder;
    std::string list;
    for (i32 x = 0; x < 14; ++x) list += fmt::format("{} 7\n", x);
    const std::string sites = folder.write("sites", list);
    CHECK(farmsOf("--seed 1234 " + sites).size() == 14);
    CHECK(farmsOf("--seed 1234 --top 5 " + sites).size() == 1);
    CHECK(farmsOf("--seed 1234 --radius 90 --mask 3x3") ==
          farmsOf("--seed 1234 --radius 90 --mask 3x3 --by chunks"));
    const std::vector<Numbers> ofAllSeeds = farmsOf("--mask 2x2 " + sites);
    CHECK(ofAllSeeds.size() == 14);
    CHECK(std::ranges::count(ofAllSeeds, farmsOf("--mask 2x2 --at 9,7 --top 1").at(0)) == 1);
}

TEST_CASE("a score that no site can have is answered without a search") {
    CHECK(farmsOf("--seed 1234 --world --by chunks --at-least 193").empty());
    CHECK(farmsOf("--seed 1234 --world --at-least 50000").empty());
    CHECK(farmsOf("--radius 20 --by chunks --at-least 193").empty());
    CHECK(farmsOf("--seed 10358701894766 --at 51071,419126 --mask 5x5 --at-least 25").size() == 1);
}

// A row that the first seeds show must be listed with that seed, and any other with a later one.
TEST_CASE("where few chunks count, each row has its smallest seed") {
    constexpr i64 kTried = 250'000;
    const auto [options, rules] = GENERATE(
        take(sampled(2),
             table<std::string, FarmRules>({
                 {"--at 0,0 --mask 2x2", {ScoreBy::chunks, "2x2", 24, {}}},
                 {"--at 0,0 --mask '#.#/.##' --slime-seed=-7",
                  {ScoreBy::chunks, "#.#/.##", 24, {}, SlimeRule(-7)}},
                 {"--at 0,0 --height 127", {ScoreBy::blocks, "ring", 127, {}}},
                 {"--region 2,3,9,8 --blocks --height 127",
                  {ScoreBy::blocks, "ring", 127, {}, SlimeRule(), BlockArea{{2, 3}, {9, 8}}}},
             })));
    const Recounter recounter(rules);
    std::map<std::vector<bool>, std::pair<i64, i64>> first;
    for (i64 seed = 0; seed < kTried; ++seed) {
        const Site site{seed, {0, 0}, recounter.scoreAt(u64(seed), {0, 0})};
        first.try_emplace(recounter.chunksThatCount(site), seed, site.score);
    }
    std::map<i64, i64> expected;
    for (const auto& [chunks, row] : first) expected.insert(row);
    std::map<i64, i64> found;
    for (const Numbers& row : farmsOf(options + " --top 1000"))
        if (row[0] < kTried) found[row[0]] = row[rules.by == ScoreBy::blocks ? 6 : 3];
    CHECK(expected.size() >= 15);
    CHECK(found == expected);
}

TEST_CASE("the layouts of a mask give the rows of the search of each job") {
    const std::string query = "--at 1210172,-401011 --mask 4x4 --at-least 15";
    const std::vector<Numbers> rows = farmsOf(query);
    // Its best has a chunk that gains.
    CHECK(rows.at(0).at(0) == 3687506743285);
    CHECK(rows.size() > 3);
    CHECK(farmsOf(query + " --kernel walk-seeds") == rows);
}

TEST_CASE("the search of each job keeps to an area of blocks", "[gpu]") {
    constexpr i64 kLeast = 16'700;
    const BlockArea area{{3670, 6980}, {3675, 6982}};
    const Recounter recounter(FarmRules{ScoreBy::blocks, "ring", 24, {}, SlimeRule(), area});
    const std::vector<Numbers> onAnyBlock =
        farmsOf(fmt::format("--at 229,436 --top 1000 --at-least {}", kLeast));
    std::map<i64, i64> expected;
    for (const Numbers& row : onAnyBlock)
        if (const i64 score = recounter.scoreAt(u64(row[0]), {229, 436}); score >= kLeast)
            expected[row[0]] = score;
    std::map<i64, i64> found;
    for (const Numbers& row :
         farmsOf(fmt::format("--blocks --region 3670,6980,3675,6982 --at-least {}", kLeast))) {
        CHECK((row[4] >= 3670 && row[4] <= 3675 && row[5] >= 6980 && row[5] <= 6982));
        found[row[0]] = row[6];
    }
    CHECK(expected.size() >= 3);
    CHECK(expected.size() < onAnyBlock.size());
    CHECK(found == expected);
}

}  // namespace
}  // namespace slime::test
