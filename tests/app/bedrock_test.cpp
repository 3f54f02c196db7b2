// Bedrock edition, against std::mt19937 as the reference has it.
#include "cpu/scan/bedrock_memo.h"
#include "support/devices.h"
#include "support/program.h"
#include "support/random_clusters.h"
#include "support/random_farms.h"

namespace slime::test {
namespace {

constexpr SlimeRule kBedrock = SlimeRule::bedrock();

std::string bedrockLevelDat() {
    using namespace std::string_literals;
    const std::string nbt = "\n\0\0\x08\x09\0LevelName\x06\0My\xF0\x9F\x8C\x8D"s +
                            "\3\6\0SpawnX\x15\1\0\0\3\6\0SpawnZ\x4E\xFF\xFF\xFF\0"s;
    return "\n\0\0\0"s + char(nbt.size()) + "\0\0\0"s + nbt;
}

TEST_CASE("the shortcut is the twister, and has the chunks that are published", "[host]") {
    std::mt19937_64 random(32);
    for (u32 round = 0; round < 3000; ++round) {
        const reference::Chunk at{i32(random()), i32(random())};
        REQUIRE(kBedrock.isSlimeAt(random(), at.x, at.z) ==
                reference::isSlimeChunk(0, at, referenceRule(kBedrock)));
    }
    CHECK(outputOf("pipeline_bench show --edition bedrock --at 700,0 --size 40x1") ==
          "..............#.#..#.....#....#......#..\n");
    CHECK_THAT(
        runShell("pipeline_bench show --edition bedrock --center -24,14 --farm --mask 5x5").err,
        says("10 slime chunks (mask 5x5)"));
}

TEST_CASE("the CPU's table gives back what it was given, and computes it once", "[host]") {
    std::array<KeyGroup, 2> table{};
    u32 computed = 0;
    const auto compute = [&](u32 number) { return ++computed, KeyGroup{{number, 0, 5, 1U << 31}}; };
    for (const u32 number : {1U, 0U, 1U, 0U})
        CHECK(cpu::BedrockMemo::groupAt(table.data(), number, compute).words ==
              std::array{number, 0U, 5U, 1U << 31});
    CHECK(computed == 2);
}

TEST_CASE("scans, farms and clusters are the reference's, in random areas") {
    const auto device = makeDevice(16);
    std::mt19937_64 random(33);
    const std::vector<u64> seeds = {0};
    const Pattern pattern = parsePattern("#?/.#").pattern;
    u64 found = 0;
    for (u32 round = 0; round < 10; ++round) {
        const ScanArea area = randomArea(random, 4000);
        const std::vector<Spot> expected = referenceSpots(pattern, kBedrock, seeds, area);
        found += expected.size();
        for (const Kernel* kernel : {kernelNamed("plain-scan"), kernelNamed("slime-scan")}) {
            std::vector<Spot> spots =
                device->scanner(pattern, kBedrock)->run({seeds, area, kernel}).matches;
            std::ranges::sort(spots);
            CHECK((spots == expected));
        }
    }
    CHECK(found > 20);
    const FarmCase farms{"3x4",
                         FarmRules{ScoreBy::chunks, "3x4", 24, {}}.score(),
                         kBedrock,
                         seeds,
                         {{{kLastWorldChunk - 5, -300}, {kLastWorldChunk, 299}}, 0, 6, 600},
                         3};
    const std::vector<ScoredSpot> sites = farms.referenceSites();
    CHECK(sites.size() > 100);
    checkOnEveryKernel(*device, farms, sites);
    CHECK(checkRandomClusters(*device->clusterFinder(), random, kBedrock) > 0);
}

TEST_CASE("every result says bedrock for its seed, and is read back and merged as that") {
    const auto [search, shown] = GENERATE(table<std::string, std::string>({
        {"solve --pattern 2x2 --nearest 3", "A 2 by 2 block"},
        {"clusters --radius 3000 --blocks --top 3", "pattern"},
        {"farm --by chunks --radius 900 --blocks --top 3", "slime chunks (mask ring)"},
        {"farm --mask 5x5 --radius 90 --top 3", "slime chunks (mask 5x5)"},
    }));
    CAPTURE(search);
    const ScratchFolder folder;
    const std::string csv =
        programOutput(search + " --edition bedrock --run-dir " + folder.path("run"));
    REQUIRE(linesOf(csv).size() == 4);
    CHECK(linesOf(csv).back().starts_with("bedrock,"));
    CHECK(outputOf("pipeline_bench merge " + folder.path("run")) == csv);
    for (const std::string format : {"csv", "json", "excel"}) {
        const std::string file = folder.write(
            format, outputOf("pipeline_bench merge --format " + format + ' ' + folder.path("run")));
        CHECK_THAT(runProgram("verify " + file).err, says("3 right, 0 wrong"));
        CHECK_THAT(runShell("pipeline_bench show " + file).err,
                   says("Bedrock edition") && says(shown));
        CHECK(runProgram("verify --seed 0 " + file).status == 1);
        CHECK_THAT(programError("farm --seeds " + file), says("Bedrock edition"));
    }
}

TEST_CASE("the shipped lists are right, and start as a search does") {
    for (const std::string list : {"clusters", "farms"})
        CHECK_THAT(runProgram("verify data/bedrock-" + list + ".csv").err,
                   says("44 right, 0 wrong"));
    for (const std::string& row :
         linesOf(outputOf("pipeline_bench clusters --edition bedrock --radius 10000 --blocks "
                          "--shape circle --top 3 | cut -d, -f1-5")))
        CHECK_THAT(outputOf("pipeline_bench shipped bedrock-clusters.csv"), says(row + ','));
}

TEST_CASE("a save, a server and a link choose the edition", "[host]") {
    const ScratchFolder folder;
    std::filesystem::create_directories(folder.path("worlds/Bedrock level"));
    folder.write("worlds/Bedrock level/level.dat", bedrockLevelDat());
    folder.write("server.properties", "level-name=Bedrock level\n");
    const std::string expected = programOutput("clusters --edition bedrock --radius 40");
    for (const std::string& world :
         {"--save " + folder.path(""), "--save '" + folder.path("worlds/Bedrock level") + "'",
          std::string(
              "--seed 'https://www.chunkbase.com/apps/seed-map#seed=5&platform=bedrock_1_21'"),
          std::string("--seed mcseedmap.net/1.21.5-Bedrock/5")}) {
        CHECK(programOutput("clusters --radius 40 " + world) == expected);
        CHECK_THAT(programError("clusters --edition java " + world), says("other edition"));
    }
    CHECK_THAT(outputOf("pipeline_bench info --save " + folder.path("")),
               says(R"("seed":"bedrock")") && says(R"("spawn_x":277,"spawn_z":-178)") &&
                   says("My\xF0\x9F\x8C\x8D"));
    CHECK_THAT(runProgram("farm --by chunks --save " + folder.path("")).err,
               says("block 277,-178"));
    // Alone, the word is a text seed like any other.
    CHECK(
        programOutput("clusters --radius 40 --seeds " + folder.write("seeds", "seed\nbedrock\n")) ==
        programOutput("clusters --radius 40 --seed bedrock"));
}

TEST_CASE("what has no meaning in Bedrock edition gets an error that says why", "[host]") {
    const auto [words, cause] = GENERATE(table<std::string, std::string>({
        {"clusters --seed 5", "same slime chunks, so leave out --seed"},
        {"clusters --seeds data/known-seeds.csv", "leave out --seeds"},
        {"clusters --slime-seed 5", "leave out --slime-seed"},
        {"clusters --minecraft 1.21", "leave out --minecraft"},
        {"clusters --center spawn", "only a save's spawn"},
        {"clusters --format xaero", "no such mods"},
        {"solve --pattern 2x2 --format seeds", "have no seed"},
        {"solve --pattern 2x2 --radius 9 --kernel parity-scan", "rule of Java edition"},
        {"farm", "add --by chunks"},
        {"farm --by chunks --height 3", "for Java edition"},
        {"farm --by chunks --format plan", "other ranges"},
        {"farm --hunt --radius 9", "no seed is better"},
        {"crack data/seen-slime.txt", "no seed to find"},
        {"verify data/positions.txt --complete", "no seeds"},
        {"biomes --at 0,0,0", "other rules"},
        {"worlds", "other rules"},
    }));
    CAPTURE(words);
    const Exit outcome = runShell("pipeline_bench " + words + " --edition bedrock");
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, says(cause));
}

}  // namespace
}  // namespace slime::test
