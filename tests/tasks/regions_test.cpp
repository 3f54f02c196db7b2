// A region must give what the list of its positions gives, however it is cut into batches.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "planted_world.h"
#include "run/direct_sink.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/rows.h"
#include "support/sample.h"
#include "tasks/common/self_check.h"
#include "tasks/solve/forecast.h"
#include "tasks/solve/solve_task.h"

namespace slime::test {
namespace {

constexpr i32 kMax = std::numeric_limits<i32>::max();

// Written without Region, on purpose.
std::vector<Position> listAround(Position center, i32 radius, Shape shape) {
    std::vector<Position> list;
    for (i32 dx = -radius; dx <= radius; ++dx) {
        for (i32 dz = -radius; dz <= radius; ++dz) {
            if (shape == Shape::circle && dx * dx + dz * dz > radius * radius) continue;
            if (shape == Shape::diamond && std::abs(dx) + std::abs(dz) > radius) continue;
            list.push_back({center.x + dx, center.z + dz});
        }
    }
    return list;
}

struct Solved {
    std::string csv;
    u64 jobs;
    bool reachedLimit;

    bool operator==(const Solved&) const = default;
};

Solved solveOn(Devices devices, const SolveQuery& query, Recording& recording) {
    SolveTask task(std::move(devices), query);
    Stop stop;
    const Answer answer = recording.run(task, stop);
    return {recording.csv(), answer.isComplete ? answer.statistics["jobs"].get<u64>() : 0,
            stop.cause() == Stop::Cause::limit};
}

Solved solveOn(Devices devices, const SolveQuery& query) {
    Recording recording;
    return solveOn(std::move(devices), query, recording);
}

Solved solve(const SolveQuery& query, size_t workers = 1) {
    Devices devices(workers);
    for (auto& device : devices) device = makeDevice();
    return solveOn(std::move(devices), query);
}

TEST_CASE("a region numbers its positions by x and then z", "[host]") {
    const Shape shape = GENERATE(Shape::square, Shape::circle, Shape::diamond);
    const i32 radius = GENERATE(0, 1, 5, 50);
    const Position center{kMax - radius, -kMax - 1 + radius};
    const Where where(Region::around(center, u32(radius), shape));
    const std::vector<Position> expected = listAround(center, radius, shape);
    REQUIRE(where.size() == expected.size());
    std::vector<Position> listed;
    for (u64 wanted = 1; listed.size() < expected.size(); wanted = wanted * 7 % 1000) {
        const Batch batch = where.batch(listed.size(), wanted);
        for (u32 index = 0; index < batch.size(); ++index) listed.push_back(batch.at(index));
    }
    CHECK(listed == expected);
    CHECK_THROWS_WITH(Region::around(center, u32(radius) + 1, shape), says("32-bit range"));
}

TEST_CASE("a key range that starts inside a job ends there, so that no job goes uncounted",
          "[host]") {
    const Pattern pattern = parsePattern("1x1").pattern;
    const Where where(std::vector<Position>{{0, 0}});
    const SolveQuery query{pattern, where};
    BatchCutter cutter(query, where, {0, 1});
    KeyRange keys{0, 0};
    while (keys.end % kMiddleCount == 0) keys = cutter.next(1e-9).value_or(SolveBatch{}).keys;
    CHECK(cutter.next(0.5).value_or(SolveBatch{}).keys ==
          KeyRange{keys.end, (keys.end / kMiddleCount + 1) * kMiddleCount});
}

TEST_CASE("a region gives what the list of its positions gives") {
    std::mt19937_64 random(8);
    const std::array<Position, 6> centers = {{{0, 0},
                                              {65536, 131072},
                                              {-131072, -65536},
                                              {46341, -46341},
                                              {kMax - 17, kMax - 17},
                                              {-kMax + 16, -kMax + 16}}};
    for (const Position center : centers) {
        for (const Shape shape : {Shape::square, Shape::circle, Shape::diamond}) {
            const std::vector<Position> list = listAround(center, 17, shape);
            const Position at = list[random() % list.size()];
            const reference::PlantingRules rules{i32(12 + random() % 53), 16 + random() % 6,
                                                 random() % 2 == 0};
            const auto world = reference::plantWorld(random, {at.x, at.z}, rules);
            const Pattern pattern = patternOf(world.offsets);
            CAPTURE(world.seed, at.x, at.z, int(shape));

            const Solved expected = solve({pattern, Where(list)});
            CHECK_THAT(expected.csv, says(fmt::format("\n{},{},{}\n", world.seed, at.x, at.z)));
            CHECK((solve({pattern, Where(Region::around(center, 17, shape))}) == expected));
        }
    }
}

TEST_CASE("row sets give the sieve's jobs and redraw checks") {
    const auto text = GENERATE(take(
        sampled(3),
        values<std::string>({"5x5", "4x4", "14x1", "1x15", "20x2", "3x6",
                             ".#.#./#####/#####/.###./..#..", "#..../XXXXX/##.##/#####/X####",
                             // The fullest row is the last, and then one with no other close by.
                             "###X/X###/##X#/#X##/####",
                             "########/XXXXXXXX/XXXXXXXX/XXXXXXXX/XXXXXXXX/XXXXXXXX/X#######"})));
    const TestSolver solver(parsePattern(text).pattern);
    // The first column has roots even for the patterns of many cells.
    const std::vector<Column> columns = {{{51069, 419000}, 300, 0},
                                         {{-3, -70}, 129, 300},
                                         {{7, kMax - 63}, 64, 429},
                                         {{-9, 130000}, kTallestColumn, 493}};
    std::vector<Position> list;
    for (const Column& column : columns)
        for (u32 row = 0; row < column.height; ++row) list.push_back(column.at(row));
    const BatchResult expected = solver.run({list});
    const Findings expectedFindings = findingsOf(expected);
    const BatchResult result = solver.run({.columns = columns});
    CAPTURE(text);
    CHECK(result.redrawChecks == expected.redrawChecks);
    CHECK((findingsOf(result).roots == expectedFindings.roots));
    CHECK((result.hits == expected.hits));
    CHECK((expected.jobs > 0 || text == "20x2"));
}

TEST_CASE("a region finds the blocks that only a redraw makes") {
    const Pattern pattern = parsePattern("4x4").pattern;
    const Where column(Region::between({1210170, -401050}, {1210170, -401000}));
    REQUIRE(column.hasColumns());
    CHECK_THAT(solve({pattern, column}).csv, says(",1210170,-401013\n"));
}

TEST_CASE("neither the budget nor the number of devices shows in a result", "[threads]") {
    const Pattern pattern = parsePattern("4x4").pattern;
    const Where where(Region::between({63, 300}, {65, 340}));
    const auto [goal, limit] =
        GENERATE(take(sampled(2), table<Goal, u64>({{Goal::seeds, 1'000'000},
                                                    {Goal::seeds, 100},
                                                    {Goal::seeds, 284},
                                                    {Goal::counts, 1'000'000}})));
    SolveQuery query{pattern, where, goal, limit};
    const Solved expected = solve(query);
    CHECK(linesOf(expected.csv).size() ==
          1 + (goal == Goal::seeds ? std::min<u64>(limit, 284) : 1));
    CHECK(expected.reachedLimit == (limit <= 284));
    query.budget = 250;
    CHECK((solve(query) == expected));
    CHECK((solve(query, 3) == expected));
}

TEST_CASE("a limit cuts one job in the same place whatever the budget") {
    const Pattern pattern = parsePattern("#.").pattern;
    const Where where(std::vector<Position>{{3, -4}});
    SolveQuery query{pattern, where, Goal::seeds, 20'000};
    const Solved expected = solve(query);
    CHECK(linesOf(expected.csv).size() == 1 + 20'000);
    query.budget = 4000;
    CHECK((solve(query, 2) == expected));
}

TEST_CASE("a batch that passes the budget is cut up, and loses nothing") {
    SolveQuery query{parsePattern("5x5").pattern,
                     Where({Position{51069, 419124}, Position{-854491, -836078}})};
    const Solved whole = solve(query);
    CHECK(linesOf(whole.csv).size() == 1 + 24 + 130);
    query.budget = 140;
    CHECK((solve(query) == whole));
}

TEST_CASE("no seed is written that the reference rejects") {
    Recording recording;
    Devices inventing = alteredDevice({[](const BatchOptions&, BatchResult& result) {
        if (!result.hits.empty()) ++result.hits.back().seed;
    }});
    CHECK_THROWS_WITH(
        solveOn(std::move(inventing),
                {parsePattern("5x5").pattern, Where({Position{1191749, -145654}})}, recording),
        says("the reference rejects seed"));
    CHECK(recording.csv().empty());
}

TEST_CASE("a long run stops if the device loses a seed of a known case") {
    const SolveQuery query{parsePattern("4x4").pattern, Where({Position{325, -533}})};
    const auto losingOneOf = [](size_t seeds) {
        const auto lose = [seeds](const BatchOptions&, BatchResult& result) {
            if (result.hits.size() == seeds) result.hits.pop_back();
        };
        return alteredDevice({.afterSolving = lose, .isAlwaysChecked = true});
    };
    CHECK(linesOf(solveOn(losingOneOf(1000), query).csv).size() == 1 + 46);
    CHECK_THROWS_WITH(solveOn(losingOneOf(24), query), says("got a known case wrong"));
    // This is the one that needs a redraw.
    CHECK_THROWS_WITH(solveOn(losingOneOf(1), query), says("got a known case wrong"));
}

TEST_CASE("only a limit shortens the forecast, however many matches there are", "[host]") {
    SolveQuery query{parsePattern("1x1").pattern, Where({Position{0, 0}})};
    CHECK(shareNeeded(query, {1e18, 1e26}) == 1);
    query.limit = 10;
    CHECK(shareNeeded(query, {1, 40}) == 0.25);
}

}  // namespace
}  // namespace slime::test
