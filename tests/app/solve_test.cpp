// `solve` as a command: formats, files, limits, pipes and signals.
#include <fmt/format.h>

#include <filesystem>

#include "platform/version.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/program.h"

namespace slime::test {
namespace {

namespace fs = std::filesystem;

const std::string kLoneSeed = "13698339364783";
const std::string kLonePlace = " --at -631809,-1412586";

std::string solveWith(const std::string& arguments) {
    return fmt::format("pipeline_bench solve --backend {} {}", backendName(), arguments);
}

TEST_CASE("each format has its exact bytes") {
    const auto [options, expected] = GENERATE(table<std::string, std::string>({
        {"", "seed,x,z\n{0},-631809,-1412586\n"},
        {"--format jsonl", "{{\"seed\":{0},\"x\":-631809,\"z\":-1412586}}\n"},
        {"--format seeds", "{0}\n"},
        {"--format json", "[{0}]\n"},
        {"--count", "x,z,seeds,first_seed\n-631809,-1412586,1,{0}\n"},
        {"--count --format jsonl",
         "{{\"x\":-631809,\"z\":-1412586,\"seeds\":1,\"first_seed\":{0}}}\n"},
        {"--limit 1", "seed,x,z\n{0},-631809,-1412586\n"},
    }));
    const Exit outcome = runShell(solveWith(options + kLonePlace));
    CHECK(outcome.status == 0);
    CHECK(outcome.out == fmt::format(fmt::runtime(expected), kLoneSeed));
    CHECK(outcome.err.ends_with(": 1 match, complete.\n"));
}

TEST_CASE("no match is a complete result too") {
    CHECK(outputOf(solveWith("--at 0,0")) == "seed,x,z\n");
    CHECK(outputOf(solveWith("--at 0,0 --format json")) == "[]\n");
    const Exit outside = runShell(solveWith("--at 1874995,0"));
    CHECK(outside.status == 0);
    CHECK_THAT(outside.err, says("beyond the world border"));
    const Exit inside = runShell(solveWith("--at 1874994,-1874999"));
    CHECK(inside.status == 0);
    CHECK_THAT(inside.err, !says("border"));
}

TEST_CASE("--full-seeds lists what `worlds` makes of the seeds") {
    const Exit listed =
        runShell(solveWith("--at 51069,419124 --full-seeds | tail -n +2 | cut -d, -f1"));
    CHECK(linesOf(listed.out).size() == 22);
    CHECK_THAT(listed.err, says("24 matches (22 worlds)"));
    CHECK(listed.out ==
          outputOf(
              solveWith("--at 51069,419124 --format seeds | pipeline_bench worlds - | sort -n")));
    CHECK(listed.out == outputOf(solveWith("--at 51069,419124 --full-seeds --format seeds")));
}

TEST_CASE("files keep their order, and each position counts once") {
    const ScratchFolder folder;
    const Exit outcome = runShell(
        "echo 51069 419124 -854491 -836078 | " +
        solveWith("--count " + folder.write("a", "1191749 -145654\n51069,419124\n1191749 -145654") +
                  " -"));
    const std::vector<std::string> lines = linesOf(outcome.out);
    REQUIRE(lines.size() == 4);
    CHECK(lines[1].starts_with("1191749,-145654,20,"));
    CHECK(lines[2] == "51069,419124,24,10358701894766");
    CHECK(lines[3].starts_with("-854491,-836078,130,"));
    CHECK_THAT(outcome.err, says("Searched 3 positions from 2 files"));
}

TEST_CASE("its own output, blocks and threads change nothing") {
    const std::string whole = outputOf(solveWith("--region 51070,419100,51068,419140"));
    REQUIRE(linesOf(whole).size() == 25);
    CHECK(outputOf(solveWith("--at 51069,419124 | ") + solveWith("-")) == whole);
    CHECK(outputOf(solveWith("--blocks --at 817119,6705984 | cut -d, -f1-3")) == whole);
    CHECK(outputOf(solveWith("--radius 20 --center 51060,419120 --shape circle --threads 7")) ==
          whole);
}

TEST_CASE("the distinct seeds of two positions ascend together") {
    const std::string input = "echo 51069 419124 1191749 -145654 | ";
    CHECK(outputOf(input + solveWith("- --format seeds")) ==
          outputOf(input + solveWith("- | tail -n +2 | cut -d, -f1 | sort -nu")));
    CHECK(linesOf(outputOf(input + solveWith("- --format seeds"))).size() == 44);
}

TEST_CASE("billions of seeds are counted exactly") {
    CHECK(outputOf(solveWith("--pattern 2x2 --at 0,0 --count")) ==
          "x,z,seeds,first_seed\n0,0,12395488077,232442\n");
}

TEST_CASE("the 5x5 diamond has its known jobs") {
    const ScratchFolder folder;
    CHECK(runShell(solveWith("--radius 512 --shape diamond --stats " + folder.path("s"))).status ==
          0);
    CHECK(contentsOf(folder.path("s"))
              .starts_with(
                  R"({"positions":525313,"jobs":368935,"matches":0,"complete":true,"solve_ms":)"));
}

TEST_CASE("the two diamonds with matches have their known counts", "[slow]") {
    const auto rows = [](const std::string& query) {
        return linesOf(outputOf(solveWith("--shape diamond " + query))).size() - 1;
    };
    CHECK(rows("--radius 512 --pattern 4x4") == 42'972);
    CHECK(rows("--radius 256 --pattern '.#.#./#####/#####/.###./..#..'") == 1456);
}

TEST_CASE("a dry run estimates, and touches no file") {
    const ScratchFolder folder;
    const Exit outcome = runShell(solveWith("--world --dry-run --output " + folder.path("o")));
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out,
               says("positions: 14062455000036\n") && says("e+1") && says("expected time: "));
    CHECK(fs::is_empty(folder.path("")));
}

TEST_CASE("a list is not refused for an estimate that a count disproves") {
    const Exit outcome = runShell(solveWith("--pattern 3x2 --at 0,0 --dry-run"));
    CHECK_THAT(outcome.out, says("expected matches: 81,000,000\n"));
    CHECK_THAT(outcome.err, !says("at most"));
}

TEST_CASE("an output file gets its name only when it is whole or at the limit") {
    const ScratchFolder folder;
    const std::string path = folder.write("out", "precious");
    const std::string command = solveWith("--at 51069,419124 --output " + path);
    CHECK(runShell(command).status == 1);
    CHECK(runShell(command + " --force --pattern 1x1").status == 1);
    CHECK(contentsOf(path) == "precious");

    const Exit limited = runShell(command + " --force --limit 5");
    CHECK(limited.status == 3);
    CHECK_THAT(limited.err, says("5 matches in " + path + ", incomplete"));
    CHECK(linesOf(contentsOf(path)).size() == 6);
    CHECK_FALSE(fs::exists(path + ".partial"));
}

TEST_CASE("a full disk is exit 1, and leaves nothing that looks whole", "[host]") {
    const ScratchFolder folder;
    const Exit outcome = runShell("ulimit -f 1; " +
                                  solveWith("--at -854491,-836078 --output " + folder.path("out")));
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, says("cannot write to " + folder.path("out.partial")));
    CHECK_FALSE(fs::exists(folder.path("out")));
}

TEST_CASE("a standard stream that is a file is written to, and not replaced", "[host]") {
    const Exit outcome =
        runShell("echo before; " + solveWith("--at 0,0 --stats /dev/stdout; echo after"));
    CHECK(outcome.out.starts_with("before\nseed,x,z\n{\"positions\":1,"));
    CHECK(outcome.out.ends_with("}\nafter\n"));
}

TEST_CASE("a closed pipe ends quietly") {
    const Exit outcome = runShell(solveWith("--pattern 3x3 --at 64,333 | head -n 1"));
    CHECK(outcome.out == "seed,x,z\n");
    // A slow machine may have named its device and reported its progress.
    for (const std::string& line : linesOf(outcome.err))
        CHECK_THAT(line, says("Using ") || says("%"));
    CHECK(outcome.status == 3);
}

TEST_CASE("a signal keeps what was written, and names it") {
    const std::string signal = GENERATE("INT", "TERM");
    const ScratchFolder folder;
    const std::string path = folder.path("out");
    const Exit outcome = runShell(fmt::format(
        "{0} & until grep -qs 419124 {1}.partial || ! kill -0 $!; do sleep 0.05; done\n"
        "kill -{2} $!; wait $!",
        solveWith("--region 51069,419124,1000000,1000000 --output " + path), path, signal));
    CHECK_THAT(outcome.err, says("Warning: without --run-dir"));
    CHECK(outcome.status == 3);
    CHECK_THAT(outcome.err,
               says("This will take about") &&
                   says("24 matches in " + path + ".partial, incomplete: interrupted"));
    CHECK(linesOf(contentsOf(path + ".partial")).size() == 25);
    CHECK_FALSE(fs::exists(path));
}

TEST_CASE("every command has help with an example", "[host]") {
    for (const std::string command : {"", "solve", "validate", "kernels", "graph", "compare",
                                      "merge", "status", "slurm", "slurm run", "slurm scaling"}) {
        const Exit outcome = runShell("pipeline_bench " + command + " --help");
        CHECK(outcome.status == 0);
        CHECK_THAT(outcome.out, says("Example") && says("pipeline_bench " + command));
    }
    CHECK(outputOf("pipeline_bench --version") ==
          fmt::format("pipeline_bench {} (commit {})\n", kVersion, kCommit));
}

}  // namespace
}  // namespace slime::test
