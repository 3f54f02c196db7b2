// What a player is told of the world itself: its spawn, its biomes, its full seeds and a plan.
#include <fmt/format.h>

#include "support/catch.h"
#include "support/known_worlds.h"
#include "world/spawn.h"

namespace slime::test {
namespace {

const std::string kDarkWorld = " --seed=-205665648088518105";

std::string printedBy(const std::string& arguments) {
    return outputOf("pipeline_bench " + arguments);
}

TEST_CASE("info gives the spawn of the version that an option or a link names") {
    CHECK(
        printedBy("info --minecraft 1.21.1" + kDarkWorld) ==
        R"({"seed":"-205665648088518105","minecraft":"1.21.1","world_type":"default","spawn_x":24,"spawn_z":56,"slime_seed":987234911})"
        "\n");
    CHECK_THAT(printedBy("info" + kDarkWorld),
               says(R"("26.2","world_type":"default","spawn_x":8,"spawn_z":40)"));
    const std::string chunkbase =
        "info --seed 'https://www.chunkbase.com/apps/seed-map#seed=5&platform=java_1_20";
    CHECK(printedBy(chunkbase + "_lb&x=3'") ==
          printedBy("info --seed 5 --minecraft 1.20 --world-type large-biomes"));
    CHECK(printedBy(chunkbase + "' --minecraft 1.19") ==
          printedBy("info --seed 5 --minecraft 1.19"));
    CHECK(printedBy("info --seed mcseedmap.net/1.21.5-Java/5") ==
          printedBy("info --seed 5 --minecraft 1.21.5"));
}

TEST_CASE("with no area, a farm is within 5,000 blocks of the spawn") {
    const std::string circle = "farm --seed 1234 --radius 5000 --blocks --shape circle";
    const std::string usual = printedBy("farm --seed 1234 --top 40");
    CHECK(usual == printedBy(circle + " --top 40 --center spawn"));
    CHECK(usual == printedBy(circle + " --top 40 --center -520,72"));
    CHECK(usual != printedBy(circle + " --top 40"));
    CHECK(printedBy("solve --seed 1234 --pattern 2x2 --center spawn") ==
          printedBy("solve --seed 1234 --pattern 2x2 --center -33,4"));

    const Exit old = runShell("pipeline_bench farm --seed 1234 --minecraft 1.16.5");
    CHECK(old.out == printedBy(circle + " --minecraft 1.16.5"));
    CHECK_THAT(old.out, says(",10453,1.16.5,default,1\n"));
    CHECK_THAT(old.err, says("cannot be computed"));
}

TEST_CASE("biomes reads blocks as players write them") {
    const ScratchFolder folder;
    const std::string text = GENERATE(
        "x,y,z\n-4627,-63,1431\n11900,39,100\n-1,5,-1\n",
        "-4627 -63 1431\r\n11900 39 100 island\r\n-0.5 5.9 -0.1\r\n",
        "My places\nZ;Block Y;X\n1431;-63;-4627\n100;39;11900\n-1;5;-1\n",
        "/execute in minecraft:overworld run tp @s -4626.50 -63.00 1431.20 0 0\n"
        "XYZ: 11900.5 / 39.0 / 100.5\nBlock: 11900 39 100\nChunk: 743 2 6\nx=-1 y=5 z=-1\n",
        R"([{"x":-4627,"y":-63,"z":1431},[11900,39,100],[-1,5,-1]])");
    CHECK(printedBy("biomes " + folder.write("blocks", text) + kDarkWorld) ==
          "x,y,z,biome\n-4627,-63,1431,deep_dark\n11900,39,100,mushroom_fields\n-1,5,-1,other\n");
    for (const char* option : {"--minecraft 1.18.2", "--world-type flat"})
        CHECK_THAT(printedBy(fmt::format("biomes --at -4627,-63,1431 {}{}", option, kDarkWorld)),
                   says(",other"));
}

TEST_CASE("a mistake about the world names its cause") {
    const auto [arguments, complaint] = GENERATE(table<std::string, std::string>({
        {"farm --seed 1 --floors 40", "from -63 to 39"},
        {"farm --seed 1 --floors 0 --minecraft 1.17", "from 1 to 39"},
        {"farm --seed 1 --floors 3,3", "twice"},
        {"farm --seed 1 --range 31", "from 32 to 128"},
        {"farm --seed 1 --range 40,50,60", "one number, or two"},
        {"farm --seed 1 --range 128,32 --height 33", "no floor is within"},
        {"farm --seed 1 --spawn-range 0", "no slime spawns"},
        {"farm --seed 1 --minecraft latest", "such as 1.21.4"},
        {"farm --seed 1 --world-type nether", "large-biomes or flat"},
        {"farm --seed 1 --center player", "--save"},
        {"farm --seed 1 --center spawn --minecraft 1.12", "cannot be computed"},
        {"farm --radius 1 --center spawn", "need one world"},
        {"solve --seed 1 --pattern 2x2 --format plan", "rows of `farm`"},
        {"biomes --seed 1 --at 1,2", "takes 3 numbers"},
        {"biomes --seed 1 --at 1,5000,2", "the order is x, y, z"},
        {"biomes --seed 1 --at 1,2,3 --minecraft 1.17", "cannot be computed"},
        {"biomes --seed 1 - <<<'1 2'", "needs x, y and z"},
        {"biomes --seed 1 - <<<$'x,z\\n1,2'", "x, y and z of a block"},
        {"worlds --seed 1 --farm 0,0 --world-type flat", "default or large-biomes"},
        {"verify - <<<$'seed,x,z,chunks,blocks,minecraft\\n1,2,3,4,5,1.2'",
         "a spreadsheet makes of 1.20"},
        {"worlds --seed 1 --floors 3", "go with --farm"},
    }));
    const Exit outcome = runShell("pipeline_bench " + arguments);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, says(complaint));
}

TEST_CASE("the worlds of a farm have land above it, lose no block, and start nearest first") {
    constexpr i64 kSeed = 190038777460478;
    const std::vector<CsvRow> rows =
        csvRowsOf(printedBy(fmt::format("worlds --seed {} --farm -14,-462 --top 30", kSeed)));
    REQUIRE(rows.size() == 30);
    const auto blocksIn = [](i64 seed) {
        return csvRowsOf(printedBy(fmt::format(
                             "farm --seed={} --blocks --radius 0 --center -14,-462", seed)))
            .at(0)[6];
    };
    const auto rankOf = [](i64 seed) {
        const auto [x, z] = world::spawnOf(u64(seed), {}).value_or(Block());
        return std::pair((x + 14) * (x + 14) + (z + 462) * (z + 462), seed);
    };
    CHECK(std::ranges::is_sorted(rows, {}, [&](const CsvRow& row) { return rankOf(row[0]); }));
    for (const CsvRow& row : std::span(rows).first(5)) {
        CHECK((row[0] & 0xFFFF'FFFF'FFFF) == kSeed);
        CHECK((world::spawnOf(u64(row[0]), {}) == Block{row[1], row[2]}));
        CHECK((row[4] == 15573 && blocksIn(row[0]) == 15573 && row.fields[5] == "land"));
    }
    // Of the first full seeds, each that starts nearer than the last row is listed, or has a flaw.
    u32 nearer = 0;
    for (u64 top = 0; top < 8192; ++top) {
        const auto seed = i64(kSeed | top << 48);
        if (rankOf(seed) > rankOf(rows.back()[0])) continue;
        ++nearer;
        const bool isLand =
            printedBy(
                fmt::format("farm --seed {} --blocks --radius 0 --center -14,-462 --format plan",
                            seed))
                .find(" land\n") != std::string::npos;
        CHECK((isLand && blocksIn(seed) == 15573) ==
              (std::ranges::count(rows, seed, [](const CsvRow& row) { return row[0]; }) == 1));
    }
    CHECK(nearer > 3);
}

TEST_CASE("a plan has the place, the portal and chunks that add up to the score") {
    const std::string plan = printedBy("farm --seed 1234 --top 1 --format plan");
    CHECK_THAT(plan, says("x = 621, y = -39, z = -2040") && says("x = 77, z = -255") &&
                         says("8 or more") && says("/spreadplayers 621 -2040") &&
                         says("40,-128   640,-2048  655,-2033     256") &&
                         says("52          100%  rim") && !says("sulfur") && !says("Lost"));
    CHECK(outputOf("pipeline_bench farm --seed 1234 --top 1 --format plan | awk '$6 ~ /%/ {n += "
                   "$5} END {print n}'") == "10453\n");
    CHECK_THAT(printedBy("farm --at -290,89 --format plan" + kDarkWorld),
               says("Lost blocks") && !says("dig"));
    const std::string caves = "farm --at 0,131 --floors -3,0 --range 80 --format plan" + kDarkWorld;
    CHECK_THAT(printedBy(caves), says("y = -3, 0") && says("5 or more") && says("in sulfur caves"));
    CHECK_THAT(printedBy(caves + " --minecraft 1.21"), !says("sulfur"));
}

TEST_CASE("show draws lost biomes for people, and keeps them out of a pattern") {
    const std::string show = "show --center -290,89 --farm" + kDarkWorld;
    CHECK(printedBy(show) == printedBy(show + " --no-biomes"));
    CHECK_THAT(printedBy(show + " --svg -"),
               says(R"(id="lost")") && says("the deep dark at y = -63") && says("on 0 blocks"));
    CHECK_THAT(printedBy(show + " --svg - --minecraft 1.18"),
               !says("lost") && says("on 10,104 blocks"));
    CHECK(printedBy(show + " --png - --size 99x99") !=
          printedBy(show + " --png - --size 99x99 --no-biomes"));
    CHECK_THAT(outputOf("NO_COLOR=1 script -qec 'pipeline_bench " + show + "' /dev/null"),
               says("~ x ~") && says("No slimes spawn in the deep dark"));
}

TEST_CASE("verify scores a row as its columns say") {
    const std::string farm = "farm --at -290,89" + kDarkWorld;
    const auto statusOf = [&](const std::string& made, const std::string& given) {
        return runShell(fmt::format("pipeline_bench {} {} | pipeline_bench verify - {}", farm, made,
                                    given))
            .status;
    };
    for (const char* made :
         {"", "--no-biomes", "--minecraft 1.18 --format json", "--world-type flat --format excel",
          "--floors 0,39 --range 90,70 --spawn-range 5",
          "--no-biomes --floors -5,5 --format jsonl"})
        CHECK(statusOf(made, "") == 0);
    CHECK(statusOf("--no-biomes", "--minecraft 1.21") == 1);
    CHECK(statusOf("", "--no-biomes") == 1);
    CHECK(statusOf("", "--floors 39") == 1);
}

}  // namespace
}  // namespace slime::test
