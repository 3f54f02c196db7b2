// `--nearest` and forms over all seeds, against plain searches of the same positions.
#include <fmt/format.h>

#include "core/nearness.h"
#include "io/read/drawings.h"
#include "run/direct_sink.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/rows.h"
#include "tasks/census/census_task.h"
#include "tasks/nearest/nearest_plan.h"

namespace slime::test {
namespace {

const std::string kRegion = " --region 58,25,70,60 ";

std::vector<std::string> rowsOf(const std::string& arguments) {
    const std::vector<std::string> lines = linesOf(programOutput("solve " + arguments));
    return {lines.begin() + 1, lines.end()};
}

i64 numberIn(const std::string& row, u32 column) {
    size_t start = 0;
    for (; column != 0; --column) start = row.find(',', start) + 1;
    return std::stoll(row.substr(start));
}

TEST_CASE("the nearest positions are those of a whole search, for a region and a list") {
    const ScratchFolder folder;
    std::string list;
    for (i32 z = 25; z <= 60; ++z)
        for (i32 x = 58; x <= 70; ++x) list += fmt::format("{} {}\n", x, z);
    const std::string where = GENERATE(true, false) ? kRegion : ' ' + folder.write("list", list);
    const std::string query = "--pattern '####/####/####/##?\?' --count" + where;
    std::vector<std::string> all = rowsOf(query);
    REQUIRE(all.size() > 5);
    for (const Nearest nearest : {Nearest{{64, 40}, 3}, {{-9000, 500}, 2}, {{0, 0}, 1000}}) {
        std::ranges::sort(all, {}, [&](const std::string& row) {
            return nearest.rankOf({i32(numberIn(row, 0)), i32(numberIn(row, 1))});
        });
        CHECK(
            rowsOf(fmt::format("{} --center={},{} --nearest {}", query, nearest.center.x,
                               nearest.center.z, nearest.count)) ==
            std::vector(all.begin(), all.begin() + std::min(std::ssize(all), i64(nearest.count))));
    }
}

TEST_CASE("the squares of an outward plan hold every position once, and go outward", "[host]") {
    const Where where(
        Region::around({5, -9}, 150, GENERATE(Shape::square, Shape::circle, Shape::diamond)));
    const Nearest nearest{GENERATE(Position{0, 0}, Position{400, -1000}), 1};
    const NearestPlan plan(nearest, where.region()->outline(), where.size(), 1, {});
    std::vector<u8> times(where.size());
    u32 tooSoon = 0;
    for (u32 unit = plan.units; unit-- > 0;) {
        for (const Span span : plan.spansOf(where, unit)) {
            for (u64 i = span.first; i < span.first + span.count; ++i) ++times[i];
            tooSoon += u32{Horizon(plan).add(unit, where.at(span.first)) <= unit};
        }
    }
    CHECK(std::ranges::count(times, 1) == std::ssize(times));
    CHECK(tooSoon == 0);
}

TEST_CASE("an outward search ends early, in shards and when resumed") {
    const ScratchFolder folder;
    const std::string run = " --run-dir " + folder.path("run");
    const std::string query = "solve --pattern 4x4 --center 60,40 --nearest 2";
    const std::string expected = programOutput(query);
    REQUIRE(linesOf(expected).size() == 1 + 164 + 290);
    CHECK(linesOf(expected)[1] == "262013560022,62,35");
    CHECK(programOutput(query + run + " --shard 0/2").empty());
    CHECK(runShell("pipeline_bench merge " + folder.path("run")).status == 3);
    CHECK((programOutput(query + run) == expected));
    CHECK((outputOf("pipeline_bench merge " + folder.path("run")) == expected));
    CHECK_THAT(outputOf("pipeline_bench status " + folder.path("run")), says("done: 100.0%"));
}

TEST_CASE("forms give the rows of their separate searches, ties going by the form") {
    const std::string drawing = "####/####/####/###?";
    const bool counts = GENERATE(false, true);
    const std::string rest = std::string(" --region 62,30,63,52") + (counts ? " --count" : "");
    std::vector<std::string> expected;
    for (const std::string& name : formsOf(parsePattern(drawing), true, true).names())
        for (const std::string& row : rowsOf(fmt::format("--pattern '{}'{}", name, rest)))
            expected.push_back(fmt::format("{},{}", row, name));
    REQUIRE(expected.size() > 7);
    std::ranges::sort(expected, {}, [&](const std::string& row) {
        const u32 x = counts ? 0 : 1;
        return std::tuple(numberIn(row, x), numberIn(row, x + 1), counts ? 0 : numberIn(row, 0),
                          row.substr(row.rfind(',')));
    });
    const std::string query = fmt::format("--pattern '{}' --rotate --mirror{}", drawing, rest);
    CHECK((rowsOf(query) == expected));
    const ScratchFolder folder;
    CHECK((rowsOf(query + " --run-dir " + folder.path("run")) == expected));
}

// No block larger than 5x5 is known, so the same one stands for two forms.
TEST_CASE("a census keeps its forms apart", "[gpu]") {
    const Pattern block = parsePattern("5x5").pattern;
    const SolveQuery query{Forms({{block, "a"}, {block, "b"}}),
                           Where(Region::between({51069, 0}, {51069, 1 << 20})), Goal::counts};
    CHECK(csvOf(CensusTask(only(makeDevice()), query, GENERATE(true, false))) ==
          "x,z,seeds,first_seed,pattern\n51069,419124,24,10358701894766,a\n51069,419124,24,"
          "10358701894766,b\n");
}

TEST_CASE("the shipped nearest blocks are real, and the quick ones are found again") {
    const std::vector<std::string> lines = linesOf(contentsOf("data/nearest-blocks.csv"));
    REQUIRE(lines.size() == 8);
    for (const std::string& line : std::span(lines).subspan(1)) {
        const std::string block = line.substr(0, 3);
        std::string where = fmt::format("--at={},{}", numberIn(line, 1), numberIn(line, 2));
        if (block == "5x5") where = "data/world-5x5.csv --nearest 1";
        if (block.find('3') != std::string::npos || backendName() != "cpu")
            where = block == "5x5" ? where : "--nearest 1";
        CHECK(rowsOf(fmt::format("--count --pattern {} {}", block, where)) ==
              std::vector{line.substr(4)});
    }
}

}  // namespace
}  // namespace slime::test
