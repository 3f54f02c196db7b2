// `farm` without a seed, and `--hunt`, as a user runs them.
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "api/api.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/rows.h"
#include "tasks/best_seeds/seed_board.h"
#include "tasks/hunt/hunt_lots.h"
#include "tasks/hunt/hunt_plan.h"
#include "world/spawn.h"

namespace slime::test {
namespace {

std::vector<std::string> fieldsOfRow(const std::string& row) {
    std::string lines = row + '\n';
    std::ranges::replace(lines, ',', '\n');
    return linesOf(lines);
}

i64 bestIn(const std::string& csv, size_t column) {
    return std::stoll(fieldsOfRow(linesOf(csv).at(1)).at(column));
}

// Few roots have so many even cells, so this is quick on a CPU too.
TEST_CASE("the seeds that fill a mask make one row, with the smallest") {
    const std::string solved = programOutput("solve --at 51069,419124 --count");
    const std::string rows =
        programOutput("farm --at 51071,419126 --by chunks --mask 5x5 --at-least 25 --no-biomes");
    REQUIRE(linesOf(rows).size() == 2);
    CHECK(bestIn(rows, 0) == bestIn(solved, 3));
    CHECK(bestIn(rows, 3) == 25);
}

TEST_CASE("each set of slime chunks has the smallest seed that `solve` finds for it", "[slow]") {
    std::set<std::pair<i64, i64>> expected;
    for (size_t gap = 0; gap <= 25; ++gap) {
        std::string pattern = "#####/#####/#####/#####/#####";
        if (gap < 25) pattern[gap + gap / 5] = '.';
        const std::string solved =
            programOutput("solve --at 51069,419124 --count --pattern '" + pattern + "'");
        if (linesOf(solved).size() == 2) expected.emplace(gap < 25 ? -24 : -25, bestIn(solved, 3));
    }
    REQUIRE(expected.size() > 3);
    std::vector<std::pair<i64, i64>> found;
    const std::vector<std::string> rows = linesOf(
        programOutput("farm --at 51071,419126 --by chunks --mask 5x5 --at-least 24 --no-biomes"));
    for (const std::string& row : std::span(rows).subspan(1))
        found.emplace_back(-std::stoll(fieldsOfRow(row).at(3)), std::stoll(row));
    CHECK(found == std::vector(expected.begin(), expected.end()));
}

TEST_CASE("sites have their known best of all seeds", "[gpu]") {
    const auto [site, best] = GENERATE(table<std::string, i64>(
        {{"0,0", 52}, {"360,436", 62}, {"229,436", 65}, {"566295,-964440", 78}}));
    CHECK(bestIn(programOutput("farm --by chunks --at " + site), 3) == best);
}

TEST_CASE("shards over all seeds give the bytes of one run", "[gpu]") {
    const ScratchFolder folder;
    const std::string query = "farm --region 229,436,230,436 --top 40 --apart 2";
    const std::string expected = programOutput(query);
    CHECK(linesOf(expected).size() == 41);
    CHECK(programOutput(query + " --shard 1/3 --run-dir " + folder.path("a")).empty());
    CHECK(programOutput(query + " --run-dir " + folder.path("a")) == expected);
    CHECK(outputOf("pipeline_bench merge " + folder.path("a")) == expected);
}

TEST_CASE(
    "a search of all seeds that is stopped has a good answer, and says that it is not proven") {
    Stop stop;
    Recording recording;
    bool hasBegun = false;
    recording.onFirstRows = [&] { hasBegun = true; };
    const auto stopAtGoodSeed = [&](SeedResult& result) {
        if (hasBegun && std::ranges::any_of(result.seeds, [](const ScoredSeed& found) {
                return found.score >= 60;
            }))
            stop.request(Stop::Cause::interrupted);
    };
    Context context(alteredDevice({.afterSeeds = stopAtGoodSeed}));
    const Answer stopped =
        answer(FarmRequest{{.area = {Area::Between{Position{229, 436}, Position{229, 999}}}},
                           {ScoreBy::chunks}},
               context, recording, stop);
    CHECK_FALSE(stopped.isComplete);
    CHECK(bestIn(recording.csv(), 3) >= 60);
    CHECK_THAT(stopped.summary.value_or(Summary()).searched, says("Not proven"));
}

TEST_CASE("the rows of all seeds are the same in whatever order they come", "[host]") {
    const FarmRules rules{ScoreBy::chunks, "3x2", 0, {{}, 25, 0, 2}};
    const Recounter recounter(rules.score(), rules.rule);
    std::vector<Site> sites;
    std::map<std::pair<i32, std::vector<bool>>, Site> smallest;
    for (i64 seed = 0; seed < 3000; ++seed) {
        for (const i32 x : {0, 1, 5}) {
            const Site& site =
                sites.emplace_back(Site{seed, {x, 0}, recounter.scoreAt(u64(seed), {x, 0})});
            smallest.try_emplace({x, recounter.chunksThatCount(site)}, site);
        }
    }
    Leaderboard plain(rules.ranking);
    for (const auto& [chunks, site] : smallest) plain.add(site);
    std::ranges::reverse(sites);
    SeedBoard board(rules);
    for (const Site& site : sites) board.add(site);
    CHECK(board.cutoffAt({0, 0}) > 0);
    CHECK((board.listed() == plain.listed()));
    CHECK_THROWS_WITH(board.add({1, {0, 0}, 6}), says("rejects the score"));
}

TEST_CASE("a hunt that is cut short lists different farms, also with a run directory") {
    const ScratchFolder folder;
    Stop stop;
    std::set<u64> bestSeeds;
    const auto stopAfterSome = [&](SeedResult& result) {
        if (!result.overBudget && !result.seeds.empty())
            bestSeeds.insert(result.seeds.front().seed);
        if (bestSeeds.size() == 12) stop.request(Stop::Cause::timeLimit);
    };
    Context context(alteredDevice({.afterSeeds = stopAfterSome}));
    Recording recording;
    const SearchSettings search{.area = {Area::Around{Chunks{62}}},
                                .run = {folder.path("run"), {}, 1e6}};
    const Answer hunted =
        answer(FarmRequest{.search = search, .hunts = true}, context, recording, stop);
    const std::vector<std::string> rows = linesOf(recording.csv());
    REQUIRE(rows.size() > 3);
    std::set<std::string> sites;
    for (const std::string& row : rows)
        sites.insert(fieldsOfRow(row).at(1) + ',' + fieldsOfRow(row).at(2));
    CHECK(sites.size() == rows.size());
    CHECK_THAT(recording.notes, says("shipped best-farms.csv"));
    CHECK_THAT(hunted.summary.value_or(Summary()).searched, !says("lot"));
}

TEST_CASE("a hunt finishes its output, resumes, and never claims to be exhaustive") {
    const ScratchFolder folder;
    const std::string one = fmt::format(
        "farm --hunt --at 229,436 --by chunks --top 2 --run-dir {} --output {} --force ",
        folder.path("one"), folder.path("best.csv"));
    const Exit whole = runProgram(one + "--time-limit 1000000");
    CHECK(whole.status == 3);
    CHECK_THAT(whole.err, says("not exhaustive"));
    const std::string rows = contentsOf(folder.path("best.csv"));
    CHECK(bestIn(rows, 3) == 65);
    const Exit again = runProgram(one + "--time-limit 0.001");
    CHECK(again.status == 3);
    CHECK_THAT(again.err, says("Resuming"));
    CHECK(contentsOf(folder.path("best.csv")) == rows);
    const Exit merged = runShell("pipeline_bench merge " + folder.path("one"));
    CHECK(merged.status == 3);
    CHECK(merged.out == rows);
}

TEST_CASE("a hunt finds the best farm near spawn from nothing", "[gpu]") {
    Stop stop;
    u32 batches = 0;
    const auto stopSoon = [&](SeedResult& result) {
        const bool isFound = std::ranges::any_of(
            result.seeds, [](const ScoredSeed& found) { return found.score >= 65; });
        if (isFound || ++batches == 500) stop.request(Stop::Cause::interrupted);
    };
    Context context(alteredDevice({.afterSeeds = stopSoon}));
    Recording recording;
    answer(FarmRequest{{.area = {Area::Around{Chunks{500}}}, .run = {.timeLimit = 1e6}},
                       {ScoreBy::chunks},
                       true},
           context, recording, stop);
    CHECK(bestIn(recording.csv(), 3) >= 65);
}

TEST_CASE("every shipped farm recounts, lies within its distance, and beats those nearer",
          "[host]") {
    const std::string table = "data/best-farms.csv";
    const std::vector<std::string> rows = linesOf(contentsOf(table));
    const Exit recounted = runProgram("verify " + table);
    CHECK(recounted.status == 0);
    CHECK_THAT(recounted.err, says("16 right"));
    CHECK(runProgram("verify --no-biomes " + table).status == 0);
    std::map<std::string, i64> bestNearer;
    for (const std::string& row : std::span(rows).subspan(1)) {
        CAPTURE(row);
        const std::vector<std::string> fields = fieldsOfRow(row);
        if (const std::string& within = fields.at(7); within == "0")
            CHECK(fields[1] + ',' + fields[2] == "0,0");
        else if (within != "world")
            CHECK(std::hypot(std::stod(fields[4]), std::stod(fields[5])) <= std::stod(within));
        const auto seed = u64(std::stoll(fields[0]));
        CHECK(world::Ground(seed, {}).surfaceAt({std::stoll(fields[4]), std::stoll(fields[5])}) ==
              world::Surface::land);
        CHECK((world::spawnOf(seed, {}) ==
               Block{std::stoll(fields.at(14)), std::stoll(fields.at(15))}));
        const i64 score = std::stoll(fields.at(fields.at(8) == "ring" ? 3 : 6));
        CHECK(score >= std::exchange(bestNearer[fields[8]], score));
    }
}

TEST_CASE("each depth of a hunt covers every site once, and its units every lot", "[host]") {
    const auto [columns, rows] =
        GENERATE(table<u64, u64>({{1, 1}, {201, 201}, {5000, 7}, {3, 9000}}));
    const HuntLots lots(columns, rows);
    std::vector<u32> visits(columns * rows);
    const HuntPlan plan(lots.count(), {ScoreBy::chunks, "ring", 0, {}});
    u64 next = 0;
    for (u32 unit = 0; unit < plan.units; ++unit) {
        REQUIRE(plan.lotsOf(unit).first == next);
        for (const u64 end = next + plan.lotsOf(unit).count; next < end; ++next) {
            const Lot lot = lots.at(next);
            for (u64 i = 0; i < lot.columns.count * lot.rows.count; ++i)
                ++visits.at((lot.columns.first + i % lot.columns.count) * rows + lot.rows.first +
                            i / lot.columns.count);
        }
    }
    CHECK(next == lots.count());
    CHECK(visits.front() == (columns == 1 ? 1 : 8));
    CHECK(std::ranges::count(visits, visits.front()) == std::ssize(visits));
}

TEST_CASE("a mistake about a search of all seeds names its cause", "[host]") {
    const auto [arguments, complaint] = GENERATE(table<std::string, std::string>({
        {"", "--seed S"},
        {"--world", "--hunt"},
        {"--world", "would take about"},
        {"--at 0,0 --fewest", "needs your world's seed"},
        {"--seed 1 --hunt", "takes none"},
        {"--at 0,0 --hunt --by chunks --mask 20x20", "up to 289"},
        {"--at 0,0 --by chunks --mask 20x20 --kernel walk-seeds", "up to 289"},
        {"--at 0,0 --kernel copy-farm", "of the stage seeds"},
    }));
    CHECK_THAT(programError("farm " + arguments), says(complaint));
}

}  // namespace
}  // namespace slime::test
