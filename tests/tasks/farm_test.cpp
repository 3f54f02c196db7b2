// `farm --seed`, as a user runs it, against the reference and known answers.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "run/direct_sink.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/random_farms.h"
#include "support/rows.h"
#include "tasks/farm/farm_task.h"

namespace slime::test {
namespace {

const std::string kFarmHeader = "seed,x,z,chunks,block_x,block_z,blocks\n";

// Every site is scored, and compared with every listed one.
std::string referenceFarms(const FarmRules& rules, std::span<const i64> seeds, const Where& where) {
    const Recounter recounter(rules.score(), rules.rule);
    const Ranking& ranking = rules.ranking;
    const Batch all = where.list(0, where.size());
    std::vector<std::array<i64, 5>> sites;
    for (const i64 seed : seeds) {
        for (const Position at : all.positions) {
            const i64 score = recounter.scoreAt(u64(seed), at);
            const i64 dx = i64{at.x} - ranking.center.x;
            const i64 dz = i64{at.z} - ranking.center.z;
            if (score >= ranking.leastScore)
                sites.push_back({-score, dx * dx + dz * dz, at.x, at.z, seed});
        }
    }
    std::ranges::sort(sites);
    std::string rows = kFarmHeader;
    std::vector<Site> listed;
    for (size_t i = 0; i < sites.size() && (ranking.top == 0 || listed.size() < ranking.top); ++i) {
        const Site site{sites[i][4], {i32(sites[i][2]), i32(sites[i][3])}, u32(-sites[i][0])};
        const auto isNear = [&](const Site& other) {
            return other.seed == site.seed &&
                   std::max(std::abs(other.at.x - site.at.x), std::abs(other.at.z - site.at.z)) <
                       i32(ranking.apart);
        };
        if (std::ranges::any_of(listed, isNear)) continue;
        const auto [chunks, standing] = recounter.require(listed.emplace_back(site));
        rows += fmt::format("{},{},{},{},{},{},{}\n", site.seed, site.at.x, site.at.z, chunks,
                            standing.x, standing.z, standing.spawningBlocks);
    }
    return rows;
}

TEST_CASE("random rankings give the reference's rows") {
    std::mt19937_64 random(50);
    const ScratchFolder folder;
    size_t rows = 0;
    for (u32 round = 0; round < (backendName() == "cpu" ? 24 : 9); ++round) {
        const auto by = ScoreBy(round % 3);
        const auto radius = i32(20 + random() % 40);
        const Position center{randomCorner(random, 2 * radius + 1) + radius,
                              randomCorner(random, 2 * radius + 1) + radius};
        const bool listsAll = by != ScoreBy::fewest && random() % 4 == 0;
        const u32 least = by == ScoreBy::blocks ? 6500 : 29;
        const FarmRules rules{
            by,
            listsAll ? "disc" : std::array{"ring", "1x1", "3x2", "#.#/..#", "20x9"}[random() % 5],
            u32(listsAll ? 9 : random() % 128),
            {center, listsAll ? 0 : 1 + random() % 40, listsAll ? least : 0,
             u32(random() % 3 * (random() % 12))}};
        const std::array<i64, 2> seeds = {i64(random()), i64(random() % 1000)};
        const u64 shape = random() % 3;
        const Ranking& ranking = rules.ranking;
        const std::string query = fmt::format(
            "farm --no-biomes --seeds {} {} --mask '{}' --height {} --center={},{} --radius {} "
            "--shape {} "
            "--apart {} {} {}",
            folder.write("seeds", fmt::format("{}\n", fmt::join(seeds, "\n"))),
            std::array{"--by blocks", "--by chunks", "--fewest"}[round % 3], rules.mask,
            rules.height, center.x, center.z, radius,
            std::array{"square", "circle", "diamond"}[shape], ranking.apart,
            listsAll ? "--at-least" : "--top", listsAll ? ranking.leastScore : ranking.top);
        CAPTURE(query, seeds);
        const std::string expected =
            referenceFarms(rules, seeds, Where(Region::around(center, radius, Shape(shape))));
        CHECK(outputOf(fmt::format("pipeline_bench {} --backend {} | cut -d, -f1-7", query,
                                   backendName())) == expected);
        rows += linesOf(expected).size();
    }
    CHECK(rows > 200);
}

TEST_CASE("the best of many far-apart sites are the first of all that reach a score") {
    const std::string query = "farm --seed 6 --radius 2500 --by chunks --apart 100 ";
    const std::vector<std::string> all = linesOf(programOutput(query + "--at-least 34"));
    REQUIRE(all.size() > 201);
    CHECK(linesOf(programOutput(query + "--top 200")) ==
          std::vector(all.begin(), all.begin() + 201));
}

TEST_CASE("a long list of sites is ranked like a region") {
    const ScratchFolder folder;
    std::string list;
    for (i32 i = 0; i < 101 * 101; ++i) list += fmt::format("{} {}\n", i % 101 - 50, i / 101 - 50);
    const std::string expected = programOutput("farm --seed 3 --radius 50 --apart 5");
    CHECK(linesOf(expected).size() == 11);
    CHECK(programOutput(fmt::format("farm --seed 3 --apart 5 --run-dir {} {}", folder.path("run"),
                                    folder.write("list", list))) == expected);
}

TEST_CASE("known worlds have their known farms") {
    const auto [arguments, start, count] = GENERATE(table<std::string, std::string, size_t>({
        {"1234 --by chunks --radius 100 --top 1", "1234,-54,-76,36,", 1},
        {"1234 --fewest --radius 100 --top 1", "1234,85,-90,4,", 1},
        // The test of the program slimy.
        {"-2152535657050944081 --by chunks --at-least 39 --apart 0 --radius 1000",
         "-2152535657050944081,949,-923,43,", 34},
        // A public record.
        {"182568670158536 --center=1037400,-1763000",
         "182568670158536,1037419,-1762981,76,16598714,-28207684,20505", 10},
        {"1234 --by chunks --top 2 --region=-1874991,1665900,1874990,1665920",
         "1234,774941,1665913,56,", 2},
    }));
    const std::vector<std::string> lines = linesOf(programOutput("farm --seed=" + arguments));
    REQUIRE(lines.size() == count + 1);
    CHECK(lines[1].starts_with(start));
}

TEST_CASE("whole worlds have their known farms", "[gpu]") {
    const auto rowsOf = [](const std::string& arguments) {
        return linesOf(programOutput("farm --world --no-biomes --apart 0 --seed " + arguments));
    };
    const std::vector<std::string> disc = rowsOf("1234 --by chunks --mask disc --at-least 55");
    REQUIRE(disc.size() == 1 + 4159);
    CHECK(disc[1].starts_with("1234,-555512,-658078,61,"));
    CHECK(rowsOf("1234 --by chunks --at-least 52").size() == 1 + 551);
    CHECK(rowsOf("182568670158536 --top 1").at(1).ends_with(",20505"));
}

TEST_CASE("shards, repeated units and a resumed run give the bytes of one run") {
    const ScratchFolder folder;
    std::vector<u32> seeds(2000);
    std::iota(seeds.begin(), seeds.end(), 1);
    const char* arguments =
        GENERATE("--seed 5 --region=-9000,0,9000,5000 --top 20",
                 "--seeds {} --radius 100 --by chunks --top 30 --apart 3",
                 "--seed 5 --radius 5000 --shape circle --by chunks --at-least 41");
    const std::string query =
        "farm " + fmt::format(fmt::runtime(arguments),
                              folder.write("seeds", fmt::format("{}\n", fmt::join(seeds, "\n"))));
    const std::string expected = programOutput(query);
    REQUIRE(linesOf(expected).size() > 20);
    const std::string first = folder.path("a");
    const std::string second = folder.path("b");
    CHECK(programOutput(query + " --shard 1/2 --run-dir " + first).empty());
    CHECK(runShell("pipeline_bench merge " + first).status == 3);
    CHECK(programOutput(query + " --shard 2/3 --run-dir " + second).empty());
    CHECK(programOutput(query + " --run-dir " + second) == expected);
    CHECK(outputOf(fmt::format("pipeline_bench merge {} {}", first, second)) == expected);
    CHECK_THAT(programError(query + " --height 3 --run-dir " + first), says("for another query"));
}

TEST_CASE("a search that runs out of time lists its best so far, and says so") {
    Stop stop;
    Recording recording;
    bool hasForecast = false;
    recording.onFirstRows = [&] { hasForecast = true; };
    const auto runOut = [&](FarmResult& result) {
        if (hasForecast && !result.overBudget) stop.setTimeLimit(0);
    };
    FarmTask task(alteredDevice({.afterFarming = runOut}),
                  {{1},
                   Where(Region::around({0, 0}, kLastWorldChunk, Shape::square)),
                   {ScoreBy::chunks, "30x30", 24, {{}, 10, 0, 16}}});
    const Answer answer = recording.run(task, stop);
    CHECK_FALSE(answer.isComplete);
    CHECK(linesOf(recording.csv()).size() == 11);
    CHECK_THAT(answer.summary.value_or(Summary()).ending,
               says("incomplete: reached the time limit"));
}

TEST_CASE("a search stops if its device invents a score, or loses a known site") {
    const auto farmWith = [](std::function<void(FarmResult&)> alter, bool isChecked = true) {
        csvOf(FarmTask(
            alteredDevice({.afterFarming = std::move(alter), .isAlwaysChecked = isChecked}),
            {{1234},
             Where(Region::between({0, 0}, {49, 49})),
             {ScoreBy::chunks, "ring", 24, {{}, 3, 0, 16}}}));
    };
    CHECK_THROWS_WITH(
        farmWith([](FarmResult& result) { result.sites.push_back({{0, 1, 1}, 90}); }, false),
        says("rejects the score of seed 1234 at 1,1"));
    CHECK_NOTHROW(farmWith([](FarmResult&) {}));
    CHECK_THROWS_WITH(farmWith([](FarmResult& result) { result.sites.clear(); }),
                      says("got a known case wrong"));
}

TEST_CASE("a player is told what was scored, and where to stand", "[host]") {
    const Exit outcome = runShell("pipeline_bench farm --seed 1234");
    CHECK_THAT(outcome.err, says("within 5,000 blocks") && says("stand at x = 621, z = -2040") &&
                                says("the biomes of a default world of Minecraft 26.2") &&
                                says("by spawning blocks (mask ring, height 24") &&
                                says("radius 5000 around block -520,72"));
    CHECK(
        programOutput("farm --seed 1234 --top 1 --format jsonl") ==
        R"({"seed":"1234","x":38,"z":-128,"chunks":42,"block_x":621,"block_z":-2040,"blocks":10453,"minecraft":"26.2","world_type":"default","floors":"-63"})"
        "\n");
    CHECK_THAT(runProgram("farm --seed 1234 --at-least 15000").err, says("cannot be expected"));
}

TEST_CASE("a mistake about a farm names its cause", "[host]") {
    const auto [arguments, complaint] = GENERATE(table<std::string, std::string>({
        {"--seed 1 --fewest --at-least 3", "excludes"},
        {"--seed 1 --fewest --by blocks", "counts chunks"},
        {"--seed 1 --height 128", "from 0 to 127"},
        {"--seed 1 --mask circle", "ring, disc"},
        {"--seed 1 --mask ..", "needs a #"},
        {"--seed 1 --world --at-least 40", "add --top N"},
        {"--seed 1 --by chunks --mask 20x20 --kernel copy-farm", "up to 17x17"},
        {"--seed 1 --kernel slime-scan", "of the stage farm"},
    }));
    CHECK_THAT(programError("farm " + arguments), says(complaint));
}

}  // namespace
}  // namespace slime::test
