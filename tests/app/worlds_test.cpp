// Seeds as the game reads and rolls them, and the commands that need no back end.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <random>
#include <set>

#include "exhaustive.h"
#include "io/text/seeds.h"
#include "math/rolled_worlds.h"
#include "support/catch.h"
#include "support/program.h"
#include "tasks/crack/cover.h"

namespace slime::test {
namespace {

std::vector<i64> worldsOf(u64 seed) {
    const RolledWorlds rolled = rolledWorlds(seed);
    return {rolled.begin(), rolled.end()};
}

Exit runWithInput(const std::string& input, const std::string& arguments) {
    const ScratchFolder folder;
    return runShell(fmt::format("pipeline_bench {} <{}", arguments, folder.write("in", input)));
}

// The numbers in these two are from Java itself.
TEST_CASE("a seed is read as the game's box reads it") {
    const auto [typed, number] = GENERATE(table<std::string, i64>({
        {"0", 0},
        {" -1\t", -1},
        {"+007", 7},
        {"9223372036854775807", std::numeric_limits<i64>::max()},
        {"-9223372036854775808", std::numeric_limits<i64>::min()},
        {"9223372036854775808", -1773151197},
        {" gargamel ", -1623774494},
        {"hello world", 1794106052},
        {"été", 227742},
        {"史莱姆", 21719975},
        {"a😀", 1866116},
        {"1e5", 50273},
        {"+-5", 42771},
    }));
    CAPTURE(typed);
    CHECK(typedSeed(typed).number == number);
}

TEST_CASE("a seed may have the digits of any script, but only ASCII signs and spaces") {
    CHECK(typedSeed("１２３").number == 123);
    CHECK(typedSeed("-٩0९").number == -909);
    CHECK(typedSeed("−5").number == 31 * 0x2212 + '5');
    CHECK(typedSeed("5\u00A0").number == 31 * '5' + 0xA0);
    CHECK(typedSeed("²").number == 0xB2);
    // Java sees two halves, and neither is a digit.
    CHECK(typedSeed("𝟏").number == 31 * 0xD835 + 0xDFCF);
}

TEST_CASE("a note says where the seed box or an old version would differ") {
    const std::string fits(32, 'a');
    CHECK(otherReadingsOf(fits).empty());
    CHECK(otherReadingsOf("-5").empty());
    CHECK_THAT(otherReadingsOf(fits + "b").at(0),
               says(fmt::format("32 characters, which give seed {}", typedSeed(fits).number)));
    CHECK_THAT(otherReadingsOf(fits.substr(1) + "😀").at(0),
               says(fmt::format("give seed {}", typedSeed(fits.substr(1)).number)));
    CHECK_THAT(otherReadingsOf(" 5").at(0), says(fmt::format("made seed {} of", 31 * ' ' + '5')));
    CHECK_THAT(runShell("pipeline_bench worlds --seed 0").err,
               says("1.18.1, the seed box made seed 48"));
    CHECK_THAT(runShell("pipeline_bench worlds --seed 17793324646394075936").err,
               says("write -653419427315475680"));
}

TEST_CASE("the reference rolls as Java does") {
    CHECK(reference::JavaRandom(42).nextLong() == -5025562857975149833);
    CHECK(reference::JavaRandom(0).nextLong() == -4962768465676381896);
}

TEST_CASE("a blank or garbled seed is refused") {
    CHECK_THROWS_WITH(typedSeed(" "), says("rolled at random"));
    CHECK_THROWS_WITH(typedSeed("caf\xE9"), says("not UTF-8"));
}

TEST_CASE("the rolled worlds are those that the reference finds") {
    std::mt19937_64 random(8);
    std::vector<u64> seeds = {0, 1234, kSeedMask, 0x80000000, 0x7FFFFFFF, 0xFFFF00000000, ~u64{0}};
    while (seeds.size() < 300) seeds.push_back(random());
    for (const u64 seed : seeds) REQUIRE(worldsOf(seed) == reference::rollExhaustively(seed));
}

TEST_CASE("every roll is among its seed's worlds") {
    reference::JavaRandom random(8);
    u32 lost = 0;
    for (u32 roll = 0; roll < 200'000; ++roll) {
        const i64 world = random.nextLong();
        lost += u32{std::ranges::count(rolledWorlds(u64(world)), world) != 1};
    }
    CHECK(lost == 0);
}

TEST_CASE("worlds lists them, and says how the given seed stands") {
    const std::string both = "-3658893222261816110\n8847884417922761938\n";
    const Exit typed = runShell("pipeline_bench worlds --seed 1234");
    CHECK(typed.out == both);
    CHECK_THAT(typed.err, says("1234 is not one of them"));
    const Exit rolled = runShell("pipeline_bench worlds --seed -3658893222261816110");
    CHECK(rolled.out == both);
    CHECK_THAT(rolled.err, says("includes -3658893222261816110"));
    const Exit text = runShell("pipeline_bench worlds --seed gargamel");
    CHECK_THAT(text.err, says("seed -1623774494") && says("bits 281473352936162"));
    CHECK_THAT(runShell("pipeline_bench worlds --seed -9223372036854775808").err, says("bits 0."));

    const Exit file = runWithInput("1234\n8847884417922761938\n281474976711890\n", "worlds -");
    CHECK(file.out == both);
    CHECK_THAT(file.err, says("281474976711890 is not one") && !says("8847884417922761938 is not"));
}

TEST_CASE("a seed may have no world, which is no error") {
    u64 seed = 0;
    while (!reference::rollExhaustively(seed).empty()) ++seed;
    const Exit none = runShell(fmt::format("pipeline_bench worlds --seed {}", seed));
    CHECK(none.status == 0);
    CHECK(none.out.empty());
    CHECK_THAT(none.err, says("no world"));

    const Exit known = runShell(
        "sed -n '1p; /^5x5,51069,419124,/p' data/known-seeds.csv | pipeline_bench worlds -");
    CHECK(linesOf(known.out).size() == 22);
    CHECK_THAT(known.err, says("4 have none, 18 have one, 2 have two"));
}

TEST_CASE("show gives plain rows in a pipe") {
    const auto [options, rows] = GENERATE(table<std::string, std::string>({
        {"--seed 1234 --at 0,0 --size 40x1", ".........#....#........#........#....#..\n"},
        {"--seed 0 --size 40x1", "...............#...#........#...........\n"},
        {"--seed 1234 --at -1,-81 --blocks --size 1x1", "#\n"},
        {"--seed 1234 --at 0,-5 --size 1x1", ".\n"},
        {"--seed 10358701894766 --at 51068,419125 --size 3x2", ".##\n###\n"},
    }));
    CHECK(outputOf("pipeline_bench show " + options) == rows);
}

TEST_CASE("show labels and colours its rows on a terminal") {
    const std::string show =
        " script -qec 'pipeline_bench show --seed 1234 --at -1,-6 --size 1x1' /dev/null";
    const std::string coloured = outputOf("NO_COLOR=" + show);
    CHECK_THAT(coloured, says("block x  -16") && says("chunk x  -1"));
    CHECK_THAT(coloured, says("-96      -6  \033[30;42m#"));
    CHECK_THAT(coloured, says("slime-finder#seed=1234&platform=java&x=-8&z=-88"));
    CHECK_THAT(outputOf("NO_COLOR=1" + show), says("-6  #") && !says("\033"));
}

TEST_CASE("the SVG has the slime chunks, and a seed's text stays text") {
    CHECK_THAT(outputOf("pipeline_bench show --seed 1234 --at 8,0 --size 7x1 --svg -"),
               says(R"(d="M1 0h1v1h-1zM6 0h1v1h-1z")") && says("&#38;platform") && !says(".#."));

    const ScratchFolder folder;
    const std::string show = "pipeline_bench show --seed $'<b>&\\x01c' --svg " + folder.path("map");
    CHECK(runShell(show).status == 0);
    CHECK_THAT(contentsOf(folder.path("map")),
               says("&#60;b&#62;&#38;\\x01c") && !says("<b>") && !says("\x01"));
    CHECK_THAT(runShell(show).err, says("add --force"));
    CHECK(runShell(show + " --force").status == 0);
}

TEST_CASE("verify names each wrong row, and its first wrong chunk") {
    const Exit mixed =
        runWithInput("# found\nseed,x,z\n46661050594252,0,0\n\n106162590635998,0,0\n1234,9,0\n",
                     "verify - --pattern 2x2");
    CHECK(mixed.status == 1);
    CHECK(mixed.out ==
          "standard input:5: seed 106162590635998 at 0,0: chunk 0,0 is not slime\n"
          "standard input:6: seed 1234 at 9,0: chunk 10,0 is not slime\n");
    CHECK_THAT(mixed.err, says("1 right, 2 wrong"));

    CHECK(runShell("pipeline_bench verify --seed 1234 --at 9,0 --pattern '.#'").out ==
          "seed 1234 at 9,0: chunk 9,0 is slime, and should not be\n");
    const Exit positions =
        runWithInput("-2816 -1989\n4158 -10303\n", "verify - --seed 413563856 --pattern 3x3");
    CHECK(positions.out.starts_with("standard input:2: seed 413563856 at 4158,-10303"));
    const Exit seeds =
        runWithInput("1234\n8847884417922761938\n", "verify - --at -1,-81 --blocks --pattern 1x1");
    CHECK(seeds.status == 0);
    CHECK(seeds.out.empty());
    CHECK(runWithInput("1234,9,0\n", "verify - --columns 2,3,1 --pattern 1x1").status == 0);
}

TEST_CASE("verify checks labelled claims, and those of chunks that are not slime") {
    const Exit labelled =
        runWithInput("Seed: 5 X: 51069 Z: 419124\nSeed: 6 X: 100 Z: 200\n", "verify -");
    CHECK(labelled.status == 1);
    CHECK(linesOf(labelled.out).size() == 2);
    CHECK(runWithInput("x,z,slime\n9,0,1\n10,0,0\n14,0,no\n", "verify - --seed 1234 --pattern 1x1")
              .out ==
          "standard input:4: seed 1234 at 14,0: chunk 14,0 is slime, and should not be\n");
}

TEST_CASE("verify takes each row's pattern from its column") {
    const std::string rows = "seed,x,z,pattern\n1234,9,0,#.\n1234,8,0,.#\n1234,9,0,2x1\n";
    const Exit own = runWithInput(rows, "verify -");
    CHECK(own.out == "standard input:4: seed 1234 at 9,0: chunk 10,0 is not slime\n");
    CHECK_THAT(own.err, says("for their 3 patterns: 2 right, 1 wrong"));
    const Exit asked = runWithInput(rows, "verify - --pattern '#.'");
    CHECK(asked.status == 0);
    CHECK_THAT(asked.err, says("1 row is checked for #."));
    CHECK_THAT(runShell("pipeline_bench verify data/known-seeds.csv").err,
               says("1,009 right, 0 wrong"));

    const std::string turned =
        "pipeline_bench solve --backend cpu --seed 1234 --radius 40 --pattern '##/#.' --rotate";
    for (const char* options : {"", " --format jsonl"}) {
        const Exit checked = runShell(turned + options + " | pipeline_bench verify -");
        CHECK(checked.status == 0);
        CHECK_THAT(checked.err, says("their 4 patterns"));
    }
}

TEST_CASE("the game's lines are never to be read by --columns") {
    const std::string verify = "verify - --seed 1234 --pattern 1x1";
    const Exit relative = runWithInput("Block: 150 64 2\nChunk-relative: 6 0 2\n", verify);
    CHECK_THAT(relative.err, says("1 right, 0 wrong"));
    CHECK_THAT(runWithInput("/execute in minecraft:the_nether run tp @s 1.5 39 6.5\n", verify).err,
               says("in the overworld") && !says("--columns"));
}

TEST_CASE("verify recounts the rows of farm") {
    const Exit listed = runWithInput(
        "seed,x,z,chunks,block_x,block_z,blocks\n5,88,-66,34,1412,-1052,8987\n"
        "5,68,22,34,1103,355,8808\n5,-21,75,33,-331,1210,8749\n",
        "verify -");
    CHECK(listed.status == 1);
    CHECK(listed.out ==
          "standard input:3: seed 5 at 68,22: chunks is 33, and not 34\n"
          "standard input:4: seed 5 at -21,75: blocks is 8748, and not 8749\n");

    const std::string rules = " --mask disc --height 60";
    const std::string found = "pipeline_bench farm --seed 5 --radius 50 --format jsonl" + rules +
                              " | pipeline_bench verify -";
    CHECK_THAT(runShell(found).err, says("10 farms (mask disc, height 60)") && says("10 right"));
    CHECK_THAT(runShell(found + " --height 24").err, says("0 right"));
    CHECK_THAT(runShell(found + " --pattern 5x5").err, says("Checked 10 rows for 5x5"));
    CHECK_THAT(runShell(found + " --complete").err, says("lists farms"));
}

TEST_CASE("verify --complete solves each pattern where the list has it") {
    const Exit gaps = runShell(
        "{ sed -n '1p; 3,25p' data/known-seeds.csv; echo 5x6,51069,419124,1; } | "
        "pipeline_bench verify - --complete --backend cpu");
    CHECK(gaps.out.starts_with("standard input:25: seed 1 at"));
    CHECK(gaps.out.ends_with(" slime\nmissing: seed 10358701894766 at 51069,419124 for 5x5\n"));
    CHECK_THAT(gaps.err, says("lacks 1 seed at its 1 position"));
}

TEST_CASE("these commands say what is wrong with their options") {
    const auto [arguments, message] = GENERATE(table<std::string, std::string>({
        {"show --seed 1 --size 5", "--size is WxH"},
        {"show --seed 1 --size 1025x1", "from 1 to 1024"},
        {"show --seed 1 --at 2147483647,0", "32-bit range"},
        {"show --seed ' '", "--seed: a blank seed"},
        {"worlds", "give a FILE"},
        {"worlds -", "holds no seeds"},
        {"worlds - --columns 1,2", "takes one number"},
        {"verify --seed 1", "give a FILE"},
        {"verify - --seed 1 --at 0,0", "at most one of"},
        {"verify - --seed 1 --complete", "excludes"},
        {"verify - --columns 1,2,1", "three different columns"},
        {"crack - --not-slime -", "only one file"},
        {"crack data/seen-slime.txt --errors -1", "from 0 to 1000"},
    }));
    const Exit outcome = runShell("pipeline_bench " + arguments);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, says(message));
}

TEST_CASE("a cover has a subset that misses any choice of errors") {
    constexpr u32 kChunks = 11;
    const u32 errors = GENERATE(0U, 1U, 2U, 4U);
    for (u32 taken = 1; taken <= kChunks; ++taken) {
        for (Cover cover{errors, 1, taken}; cover.blocks <= errors + 1 && cover.groups() <= kChunks;
             ++cover.blocks) {
            std::set<u32> subsets;
            for (u64 number = 0; number < u64(cover.subsetCount()); ++number) {
                u32 members = 0;
                for (const u32 chunk : cover.subset(number, kChunks, kChunks))
                    members |= 1U << chunk;
                subsets.insert(members);
            }
            CAPTURE(errors, taken, cover.blocks);
            REQUIRE(double(subsets.size()) == cover.subsetCount());
            u32 uncovered = 0;
            for (u32 wrong = 0; wrong < 1U << kChunks; ++wrong) {
                if (u32(std::popcount(wrong)) != errors) continue;
                const auto avoids = [&](u32 subset) {
                    return subset != 0 && (subset & wrong) == 0;
                };
                uncovered += u32{std::ranges::none_of(subsets, avoids)};
            }
            REQUIRE(uncovered == 0);
        }
    }
}

}  // namespace
}  // namespace slime::test
