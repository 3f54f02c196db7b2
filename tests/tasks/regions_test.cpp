// A region must give what the list of its positions gives, however it is cut into pieces.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "planted_world.h"
#include "run/driver.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/program.h"
#include "tasks/solve/batches.h"
#include "tasks/solve/solve_printer.h"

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

Solved solve(const SolveQuery& query, size_t workers = 1) {
    std::vector<std::unique_ptr<Backend>> backends(workers);
    for (auto& backend : backends) backend = preparedBackend(query.pattern);
    const Estimate estimate = estimateWork(*backends[0], query.pattern, query.where.size(),
                                           [&](u64 index) { return query.where.at(index); });
    const CapturedOutput captured;
    ResultWriter writer(captured.output(), Format::csv,
                        query.goal == Goal::counts ? Listing::counts : Listing::seeds);
    const Totals totals = drive(backends, query, estimate, writer, std::atomic<bool>(false));
    return {captured.text(), totals.reachedLimit ? 0 : totals.jobs, totals.reachedLimit};
}

TEST_CASE("a region numbers its positions by x and then z", "[host-only]") {
    const Shape shape = GENERATE(Shape::square, Shape::circle, Shape::diamond);
    const i32 radius = GENERATE(0, 1, 5, 50);
    const Position center{kMax - radius, -kMax - 1 + radius};
    const Where where(Region::around(center, u32(radius), shape));
    const std::vector<Position> expected = listAround(center, radius, shape);
    REQUIRE(where.size() == expected.size());
    std::vector<Position> listed;
    for (u64 wanted = 1; listed.size() < expected.size(); wanted = wanted * 7 % 1000) {
        const Stretch stretch = where.stretch(listed.size(), wanted);
        for (u32 index = 0; index < stretch.size(); ++index) listed.push_back(stretch.at(index));
    }
    CHECK(listed == expected);
    CHECK_THROWS_WITH(Region::around(center, u32(radius) + 1, shape), says("32-bit range"));
}

TEST_CASE("a key range that starts inside a job ends there, so that no job goes uncounted",
          "[host-only]") {
    const Pattern pattern = parsePattern("1x1").pattern;
    const Where where(std::vector<Position>{{0, 0}});
    const SolveQuery query{pattern, where};
    PieceCutter cutter(query);
    KeyRange keys{0, 0};
    while (keys.end % kMiddleCount == 0) keys = cutter.next(1e-9).value_or(Piece{}).keys;
    CHECK(cutter.next(0.5).value_or(Piece{}).keys ==
          KeyRange{keys.end, (keys.end / kMiddleCount + 1) * kMiddleCount});
}

TEST_CASE("a region gives what the list of its positions gives", "[regions]") {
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

TEST_CASE("row sets give the sieve's jobs and redraw checks", "[regions]") {
    const auto text = GENERATE(as<std::string>(), "5x5", "4x4", "14x1", "1x15", "20x2", "3x6",
                               ".#.#./#####/#####/.###./..#..", "#..../XXXXX/##.##/#####/X####");
    const auto backend = preparedBackend(parsePattern(text).pattern);
    // The first column has roots even for the patterns of many cells.
    std::vector<Column> columns = {{{51069, 419000}, 300, 0},
                                   {{-3, -70}, 129, 300},
                                   {{7, kMax - 63}, 64, 429},
                                   {{-9, 130000}, kTallestColumn, 493}};
    std::vector<Position> list;
    for (const Column& column : columns) {
        for (u32 row = 0; row < column.height; ++row) list.push_back(column.at(row));
    }
    const BatchResult expected = backend->run({.positions = list}, kTunedPipeline);
    const Findings expectedFindings = findingsOf(*backend, expected);
    const BatchResult result = backend->run({.columns = columns}, kTunedPipeline);
    CAPTURE(text);
    CHECK(result.redrawChecks == expected.redrawChecks);
    CHECK((findingsOf(*backend, result).roots == expectedFindings.roots));
    CHECK((result.hits == expected.hits));
    CHECK((expected.jobs > 0 || text == "20x2"));
}

TEST_CASE("a region finds the blocks that only a redraw makes", "[regions]") {
    const Pattern pattern = parsePattern("4x4").pattern;
    const Where column(Region::between({1210170, -401050}, {1210170, -401000}));
    REQUIRE(column.hasColumns());
    CHECK_THAT(solve({pattern, column}).csv, says(",1210170,-401013\n"));
}

TEST_CASE("neither the budget nor the number of devices shows in a result", "[regions]") {
    const Pattern pattern = parsePattern("4x4").pattern;
    const Where where(Region::between({63, 300}, {65, 340}));
    const auto [goal, limit] = GENERATE(table<Goal, u64>({{Goal::seeds, 1'000'000},
                                                          {Goal::seeds, 100},
                                                          {Goal::seeds, 284},
                                                          {Goal::counts, 1'000'000}}));
    SolveQuery query{pattern, where, goal, limit};
    const Solved expected = solve(query);
    CHECK(linesOf(expected.csv).size() ==
          1 + (goal == Goal::seeds ? std::min<u64>(limit, 284) : 1));
    CHECK(expected.reachedLimit == (limit <= 284));
    query.budget = 250;
    CHECK((solve(query) == expected));
    CHECK((solve(query, 3) == expected));
}

TEST_CASE("a limit cuts one job in the same place whatever the budget", "[regions]") {
    const Pattern pattern = parsePattern("#.").pattern;
    const Where where(std::vector<Position>{{3, -4}});
    SolveQuery query{pattern, where, Goal::seeds, 20'000};
    const Solved expected = solve(query);
    CHECK(linesOf(expected.csv).size() == 1 + 20'000);
    query.budget = 4000;
    CHECK((solve(query, 2) == expected));
}

}  // namespace
}  // namespace slime::test
