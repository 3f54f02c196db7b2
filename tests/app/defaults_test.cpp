// What a command does when it is told no more than a player would tell it.
#include <fmt/format.h>

#include "support/catch.h"
#include "support/program.h"

namespace slime::test {
namespace {

// Beside a file of three seeds, and a folder.
Exit runAsPlayer(const std::string& arguments) {
    const ScratchFolder folder;
    folder.write("three", "1234\n413563856\n-653419427315475680\n");
    return runShell(fmt::format("cd {} && mkdir 'New World' 77 && pipeline_bench {}",
                                folder.path(""), arguments));
}

TEST_CASE("a pasted seed is the world that it names") {
    const auto [typed, seed] = GENERATE(table<std::string, std::string>({
        {"--seed 'Seed: [1234]'", "1234"},
        {"--seed '[12:00:01] [Render thread/INFO]: [CHAT] Startwert: [-653419427315475680]'",
         "-653419427315475680"},
        {"--seed '种子：[1234]'", "1234"},
        {"--seeds <(echo '种子：[99]')", "99"},
        {"--seeds <(echo 'https://www.chunkbase.com/apps/seed-map#98')", "98"},
        {"--seed level-seed=-5", "-5"},
        {"--seed 'https://www.chunkbase.com/apps/seed-map#-12'", "-12"},
        {"--seed 'https://www.chunkbase.com/apps/seed-map#seed=13&platform=java_1_21_4&x=3&z=4'",
         "13"},
        {"--seed 'mcseedmap.net/1.21.5-Java/-14#x=3'", "-14"},
        {"--seed 77", "77"},
        {"--seed gargamel", "-1623774494"},
        {"--seed-text 1,234", "46613016"},
        {"--seed-text three", "110339486"},
        {"--seed-text=-15", "-15"},
    }));
    CAPTURE(typed);
    CHECK_THAT(runAsPlayer("solve --pattern 1x1 --nearest 1 --backend cpu " + typed).out,
               says("\n" + seed + ","));
}

TEST_CASE("what is hardly meant as a text seed is not hashed") {
    const auto [typed, cause] = GENERATE(table<std::string, std::string>({
        {"three", "names a file or a folder"},
        {"'New World'", "names a file or a folder"},
        {"'C:\\saves\\level.dat'", "names a file or a folder"},
        {"https://example.org/seeds/5", "no link of Chunkbase"},
        {"-4.17E+18", "rounded by a spreadsheet"},
        {"1,234", "thousands separator"},
        {"\xE2\x88\x92"
         "1234",
         "write -1234"},
        {"17793324646394075936", "write -653419427315475680"},
        {"1035870l894766", "damaged number"},
        {"'Seed: 12 or so'", "more than a number"},
        {"'/seed 1234'", "more than a number"},
        {"'Startwert: 1234'", "more than a number"},
        {"'1234 (Java)'", "more than a number"},
        {"1234L", "more than a number"},
        {"youtu.be/abc", "no link of Chunkbase"},
    }));
    const std::string command = GENERATE("show", "farm", "worlds", "verify --at 0,0");
    const Exit outcome = runAsPlayer(fmt::format("{} --seed={}", command, typed));
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, says(cause) && says("--seed-text"));
}

TEST_CASE("a seed that may need 64 bits is a string in JSON") {
    const auto [arguments, text] = GENERATE(table<std::string, std::string>({
        {"solve --seed 5 --pattern 1x1 --nearest 1 --format jsonl", R"({"seed":"5",)"},
        {"solve --seed 5 --pattern 1x1 --radius 9 --count --format jsonl", R"({"seed":"5",)"},
        {"solve --at 51069,419124 --full-seeds --format jsonl",
         R"({"seed":"-8703477396168299410",)"},
        {"farm --at 0,0 --mask 1x1 --format jsonl", R"({"seed":"7",)"},
        {"solve --at 51069,419124 --format jsonl", R"({"seed":10358701894766,)"},
        {"solve --at 51069,419124 --count --format jsonl", R"("first_seed":10358701894766})"},
        {"solve --at 51069,419124 --format json", "[10358701894766,"},
    }));
    CHECK_THAT(runAsPlayer(arguments + " --backend cpu").out, says(text));
}

TEST_CASE("the JSON of farm is an array of its rows") {
    const std::string query = "farm --seed 1234 --radius 40 --top 2 --format ";
    const std::vector<std::string> rows = linesOf(runAsPlayer(query + "jsonl").out);
    REQUIRE(rows.size() == 2);
    CHECK(runAsPlayer(query + "json").out == fmt::format("[\n{},\n{}\n]\n", rows[0], rows[1]));
    CHECK(runAsPlayer(query + "json --at-least 60000").out == "[\n]\n");
}

TEST_CASE("the name of the output chooses its format") {
    const auto [arguments, name, start] = GENERATE(table<std::string, std::string, std::string>({
        {"solve --at 51069,419124", "s.jsonl", R"({"seed":1035)"},
        {"solve --at 51069,419124", "s.JSON", "[1035"},
        {"solve --at 51069,419124 --count", "s.json", "[\n{\"x\":51069"},
        {"solve --at 51069,419124", "s.txt", "seed,x,z\n"},
        {"solve --at 51069,419124 --format seeds", "s.csv", "1035"},
        {"shipped seen-slime.txt | pipeline_bench crack -", "s.csv", "seed,errors\n"},
    }));
    CHECK(runAsPlayer(fmt::format("{0} --backend cpu --output {1} && cat {1}", arguments, name))
              .out.starts_with(start));
}

TEST_CASE("a command that counts in blocks lists them, and they read back either way") {
    const auto [arguments, header] = GENERATE(table<std::string, std::string>({
        {"solve --seed 1234 --pattern 2x2 --nearest 3 --backend cpu",
         "seed,x,z,block_x,block_z\n1234,-38,8,-608,128\n"},
        {"show --seed 1234 --format csv", "x,z,block_x,block_z\n"},
        {"shipped seen-slime.txt | awk -F, '/^-?[0-9]/ { print $1 * 16, $2 * 16 }' | "
         "pipeline_bench crack - --suggest 3 --backend cpu",
         "x,z,block_x,block_z\n"},
    }));
    const std::string write = arguments + " --blocks >rows && ";
    CHECK(runAsPlayer(write + "cat rows").out.starts_with(header));
    const std::string plain =
        runAsPlayer(write + "pipeline_bench farm rows --seed 1 | cut -d, -f2,3 | sort").out;
    CHECK(linesOf(plain).size() > 3);
    CHECK(runAsPlayer(write + "pipeline_bench farm rows --seed 1 --blocks | cut -d, -f2,3 | sort")
              .out == plain);
}

TEST_CASE("no default starts a search that is hopeless or takes days") {
    for (const std::string worlds : {"--seed 1234", "--seeds three"})
        CHECK_THAT(runAsPlayer("solve " + worlds).err, says("--pattern 2x2"));
    const std::string near = runAsPlayer("solve --seeds three --pattern 2x2 --backend cpu").out;
    CHECK(linesOf(near).size() > 60);
    CHECK(near == runAsPlayer("solve --seeds three --pattern 2x2 --radius 312 --backend cpu").out);
}

TEST_CASE("an X without a # is not taken for either") {
    CHECK_THAT(runAsPlayer("solve --seed 1234 --pattern .X./XXX/.X. --nearest 1").err,
               says("could mean slime"));
    CHECK_THAT(runAsPlayer("show --seed 1234 --pattern 0X0/XXX").err, says("could mean slime"));
    CHECK_THAT(
        runAsPlayer("solve --seed 1234 --pattern '.#./###/.#.' --nearest 1 --backend cpu").out,
        says("1234,-17,52\n"));
}

TEST_CASE("--quiet leaves only errors") {
    const Exit quiet = runAsPlayer("farm --seed gargamel --quiet");
    CHECK(linesOf(quiet.out).size() == 11);
    CHECK(quiet.err.empty());
    CHECK_THAT(runAsPlayer("farm --seed 1 --top 0 --quiet").err, says("--top"));
}

TEST_CASE("on a terminal, a table fits 100 columns") {
    const std::string arguments =
        GENERATE("farm --seeds three --center=-1800000,-1800000 --format table",
                 "farm --seed=-653419427315475680 --center=-1800000,-1800000 --format table",
                 "solve --seeds three --center=-1800000,-1800000 --pattern 1x1 --margin 3 --rotate "
                 "--nearest 2 --format table",
                 "kernels", "shipped");
    const Exit shown = runAsPlayer(fmt::format(
        "--version >/dev/null && script -qec \"pipeline_bench {} --quiet\" /dev/null </dev/null",
        arguments));
    CHECK(shown.status == 0);
    CHECK(linesOf(shown.out).size() > 4);
    for (const std::string& line : linesOf(shown.out)) CHECK(line.find_last_not_of('\r') < 100);
}

TEST_CASE("a newcomer is told the edition, and where the sample is") {
    CHECK_THAT(runAsPlayer("--help").out, says("Java and Bedrock"));
    CHECK_THAT(runAsPlayer("positions.txt 5").err,
               says("pipeline_bench shipped positions.txt --output positions.txt"));
}

}  // namespace
}  // namespace slime::test
