// The formats for people: a table, spreadsheets and waypoints.
#include <fmt/format.h>

#include "io/read/position_reader.h"
#include "support/catch.h"
#include "support/program.h"

namespace slime::test {
namespace {

std::string printed(const std::string& arguments) {
    return outputOf("pipeline_bench " + arguments + " --backend cpu");
}

PositionList readBack(const std::string& text, Wanted wanted) {
    const ScratchFolder folder;
    PositionList list;
    readPositions(folder.write("f", text), {.wanted = wanted}, list);
    CHECK(list.notes.empty());
    return list;
}

TEST_CASE("waypoints are read back to the same places") {
    const std::string search = GENERATE("farm --seed gargamel --radius 300",
                                        "farm --seed 5 --fewest --center=-9000,7 --radius 99",
                                        "solve --seed 1234 --pattern 2x2",
                                        "solve --seed=-7 --pattern '##/#.' --rotate --radius 60");
    const std::string format = GENERATE("xaero", "voxelmap", "journeymap");
    CAPTURE(search, format);
    const std::vector<Position> places = readBack(printed(search), Wanted::positions).positions;
    REQUIRE(places.size() >= 10);
    CHECK(
        (readBack(printed(search + " --format " + format), Wanted::positions).positions == places));
}

TEST_CASE("a waypoint has the rank, the score or pattern, and the block") {
    const std::string farm = "farm --seed 182568670158536 --at 1037419,-1762981 --format ";
    CHECK(linesOf(printed(farm + "xaero")).back() ==
          "waypoint:Farm 1 (20505 "
          "blocks):F:16598714:64:-28207684:10:false:0:gui.xaero_default:false:0:0:false");
    CHECK_THAT(printed(farm + "voxelmap --by chunks"),
               says("seeds:\nname:Farm 1 (76 chunks),x:16598714,z:-28207684,y:64,enabled:true,"));
    CHECK(printed("solve --seed 10358701894766 --at 51069,419124 --format journeymap") ==
          "[x:817112, y:64, z:6705992, dim:0, name:Slime 1 (5x5)]\n");

    const Exit several = runShell("pipeline_bench solve --at 51069,419124 --format xaero");
    CHECK(several.status == 1);
    CHECK(several.out.empty());
    CHECK_THAT(several.err, says("waypoints are for one world"));
}

TEST_CASE("a spreadsheet's file is read back to the same seeds") {
    const std::string search = GENERATE("solve --at 51069,419124 --full-seeds",
                                        "solve --pattern 4x4 --center=-49,49 --radius 8 --count",
                                        "solve --seed=-5025562857975149833 --pattern 2x1 --rotate",
                                        "farm --seed 9029506488461633794 --radius 99");
    CAPTURE(search);
    const std::string excel = printed(search + " --format excel");
    CHECK_THAT(excel, says("=\""));
    const PositionList plain = readBack(printed(search), Wanted::matches);
    const PositionList kept = readBack(excel, Wanted::matches);
    REQUIRE(!plain.seeds.empty());
    CHECK(kept.seeds == plain.seeds);
    CHECK((kept.positions == plain.positions));
}

TEST_CASE("a table has aligned rows, and merge prints the same") {
    CHECK(printed("solve --seed 10358701894766 --center 51060,419124 --radius 20 --nearest 1 "
                  "--format table") ==
          "rank            seed         chunk           block  pattern  distance from "
          "816960,6705984  teleport                                    map\n"
          "   1  10358701894766  51069,419124  817112,6705992      5x5                           "
          "152  /spreadplayers 817112 6705992 0 1 false @s  "
          "https://www.chunkbase.com/apps/"
          "slime-finder#seed=10358701894766&platform=java&x=817112&z=6705992\n");
    const std::string search = GENERATE(
        "farm --seed 1 --center 70,5 --radius 99", "solve --seed 1 --pattern '##/#.' --center 70,5",
        "solve --pattern 4x4 --center=-49,49 --radius 8 --count",
        "solve --pattern 4x3 --rotate --nearest 1 --center 70,5 --count");
    const ScratchFolder folder;
    const std::string table =
        printed(fmt::format("{} --format table --run-dir {}", search, folder.path("run")));
    REQUIRE(linesOf(table).size() > 1);
    CHECK(outputOf("pipeline_bench merge --format table " + folder.path("run")) == table);
}

TEST_CASE("the formats for people refuse what they cannot hold") {
    CHECK_THAT(programError("solve --seed 1 --pattern 1x1 --radius 600 --format table"),
               says("at most 100,000 rows"));
    CHECK_THAT(programError("solve --seed 1 --radius 9 --count --format table"),
               says("lists no places"));
}

TEST_CASE("a long result has the same bytes on any number of threads") {
    const std::string search =
        GENERATE("solve --seed 9 --pattern '##/#?' --rotate --radius 1600 --format jsonl",
                 "solve --at 0,0 --pattern 3x2 --limit 40000 --format csv");
    const auto rowsOn = [&](u32 threads) {
        return runShell(
                   fmt::format("pipeline_bench {} --backend cpu --threads {}", search, threads))
            .out;
    };
    const std::string expected = rowsOn(1);
    CHECK(std::ranges::count(expected, '\n') > 40'000);
    CHECK((rowsOn(3) == expected));
}

}  // namespace
}  // namespace slime::test
