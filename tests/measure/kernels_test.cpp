// The registry, the dispatcher, graph replay, and `compare`.
#include <fmt/format.h>

#include <algorithm>

#include "measure/comparison.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/program.h"

namespace slime::test {
namespace {

TEST_CASE("the dispatcher goes by size and shape, and obeys a pipeline", "[host]") {
    const auto picks = [](const BatchShape& problem, const Pipeline& pipeline = {}) {
        const Pipeline picked = dispatch(pipeline, problem);
        return fmt::format("{} {}", picked.roots->name, picked.search->name);
    };
    CHECK(picks({1, 25, false, kAnyGpu}) == "sieve-roots-wide pruned-16-wide");
    CHECK(picks({1'000'000, 25, true, kAnyGpu}) == "row-set-roots pruned-slide");
    CHECK(picks({1'000'000, 16, false, kAnyGpu}) == "sieve-roots pruned-slide");
    CHECK(picks({1'000'000, 25, false, kAnyGpu, true}) == "grid-roots pruned-slide");
    CHECK(picks({1, 25, false, kAnyGpu}, kPlainPipeline) == "plain-roots plain-search");
    CHECK(picks({1, 25, false, {true, 32}}) == "plain-roots pruned-16-wide");
    CHECK_THROWS_WITH(picks({1, 25, false, {true, 16}}), says("too little shared memory"));
    for (const Kernel& kernel : kKernels) CHECK(kernel.fits(kAnyGpu));
    for (u32 cells = 1; cells < 40; ++cells) {
        const Pipeline onCpu = dispatch({}, {1, cells, false, kAnyCpu});
        CHECK((onCpu.roots->runsOnCpu && onCpu.search->runsOnCpu));
    }
}

TEST_CASE("every kernel can be forced, and counts the same") {
    const ScratchFolder folder;
    const std::string listing = programOutput("kernels --json");
    for (const Kernel& kernel : kKernels) {
        const auto entry = says(fmt::format(R"({{"name":"{}","stage":"{}","backend":"{}")",
                                            kernel.name, nameOf(kernel.stage), backendName()));
        if (!kernel.fits(leastHardware())) {
            CHECK_THAT(listing, !entry);
            continue;
        }
        CHECK_THAT(listing, entry);
        if (kernel.needsCensus() || kernel.stage >= Stage::farm) continue;
        const bool scans = kernel.stage == Stage::scan;
        const Exit outcome = runProgram(fmt::format(
            "solve --pattern 4x4 --region 325,-533,325,-532 --count {} --kernel {} --stats {}",
            scans ? "--seed 15726108879" : "", kernel.name, folder.path("s")));
        CHECK(outcome.status == 0);
        CHECK(outcome.out == (scans ? "seed,matches\n15726108879,1\n"
                                    : "x,z,seeds,first_seed\n325,-533,46,15726108879\n"));
        CHECK_THAT(contentsOf(folder.path("s")), says(fmt::format(R"(kernel":"{}")", kernel.name)));
    }
}

TEST_CASE("each kernel's GPU function is one that the program launches", "[gpu]") {
    const std::string functions = '\n' + outputOf("pipeline_bench kernels --arguments");
    for (const Kernel& kernel : kKernels)
        CHECK_THAT(functions, says(fmt::format("\n{} 0+", kernel.gpuFunction)));
}

TEST_CASE("the kernel benchmark verifies every row, and marks one pick a stage") {
    const Exit outcome = runProgram("kernels --bench --json --problem small");
    CHECK(outcome.status == 0);
    const std::vector<std::string> rows = linesOf(outcome.out);
    const auto rowsWith = [&](std::string_view text) {
        return std::ranges::count_if(rows,
                                     [&](const auto& row) { return row.find(text) != row.npos; });
    };
    CHECK(rows.size() >= 5);
    CHECK(rowsWith(R"("jobs":84,)") == std::ssize(rows));
    CHECK(rowsWith(R"("verified":true)") == std::ssize(rows));
    CHECK(rowsWith(R"("picked":true)") == 2);
}

TEST_CASE("a replayed graph follows new positions, buffers and patterns", "[gpu]") {
    const auto device = makeDevice(1);
    auto solver = device->solver(parsePattern("5x5").pattern, SlimeRule(), {.usesGraphs = true});
    const auto matchesAt = [&](Position at, bool expectReplay) {
        const BatchResult result = solver->run({{at}}, {});
        CHECK(result.replayed == expectReplay);
        return result.hits.size();
    };
    CHECK(matchesAt({51069, 419124}, false) == 24);
    CHECK(matchesAt({1191749, -145654}, true) == 20);
    // These overfill the captured buffers.
    CHECK(matchesAt({-854491, -836078}, false) == 130);
    CHECK(matchesAt({51069, 419124}, true) == 24);
    solver = device->solver(parsePattern("4x4").pattern, SlimeRule(), {.usesGraphs = true});
    CHECK(matchesAt({64, 333}, false) == 284);
    CHECK(matchesAt({64, 333}, true) == 284);
}

TEST_CASE("graphs are used, can be turned off, and are measured", "[gpu]") {
    CHECK_THAT(programOutput("data/positions.txt 2"), says(R"("graph":true)"));
    CHECK_THAT(programOutput("data/positions.txt 2 --no-graph"), !says(R"("graph":true)"));
    const Exit outcome =
        runProgram("graph --kernels 7 --iterations 9 --sync-interval 2 --array-size 300");
    CHECK(outcome.status == 0);
    CHECK(linesOf(outcome.out).size() == 6);
    CHECK_THAT(outcome.out, says(R"("launches":63)") && !says(R"("verified":false)"));
}

// Mode 1's host time is `slow` times the others'.
std::string benchmarkOutput(double slow, u64 seed) {
    std::string text = R"({"type":"setup","host_ms":1,"device":"D","pattern":"5x5"})"
                       "\r\n";
    for (const double ms : {10.0, 10.2, 9.8, 10.1, 30.0}) {
        for (const u32 mode : {0, 1}) {
            text +=
                fmt::format(R"({{"type":"pipeline","mode":{},"positions":1,"jobs":2,"host_ms":{},)"
                            R"("build_ms":0,"root_ms":1,"expand_ms":1,"search_ms":1}})"
                            "\n",
                            mode, ms * (mode == 1 ? slow : 1 + (slow - 1) / 100));
        }
    }
    return text + fmt::format(R"({{"type":"validation","complete_roots_equal":true,)"
                              R"("complete_matches_equal":true,"matches":[[{},-1,2]]}})",
                              seed);
}

TEST_CASE("compare tells a change from noise, and fails on other matches", "[host]") {
    const ScratchFolder folder;
    const std::string command =
        "pipeline_bench compare " + folder.write("a", benchmarkOutput(1, kSeedMask));
    const Exit alone = runShell(command);
    CHECK(alone.status == 0);
    CHECK_THAT(alone.out, says("5x5 at 1 position, 2 jobs, on D") && says("10.100  ±1.0%"));

    const Exit slower = runShell(command + " " + folder.write("b", benchmarkOutput(2, kSeedMask)));
    CHECK(slower.status == 0);
    CHECK(linesOf(slower.out).at(3).ends_with("1.01  no change"));
    CHECK(linesOf(slower.out).at(8).ends_with(" 2  slower"));
    CHECK(slower.out.ends_with("by host_ms: slower in mode 1.\n"));

    const Exit other =
        runShell(command + " " + folder.write("c", benchmarkOutput(1, kSeedMask - 1)));
    CHECK(other.status == 1);
    CHECK_THAT(other.err, says("A has 281474976710655,-1,2, and B has 281474976710654,-1,2"));
    CHECK_THAT(
        runShell("sed 2s/pipeline/Pipeline/ " + folder.path("a") + " | pipeline_bench compare -")
            .err,
        says(R"(input:2: a line of the type "Pipeline" is passed over)"));
    const Exit cut = runShell("head -n 3 " + folder.path("a") + " | pipeline_bench compare -");
    CHECK(cut.status == 1);
    CHECK_THAT(cut.err, says("did not finish"));
}

BenchmarkRecord recordOf(const std::vector<double>& plainMs, const std::vector<double>& tunedMs) {
    BenchmarkRecord record;
    record.positions = 400;
    record.jobs = 6000;
    record.times[0][0] = plainMs;
    record.times[3][0] = tunedMs;
    return record;
}

TEST_CASE("a verdict neither trusts microseconds nor denies what noise hides", "[host]") {
    using Times = std::vector<double>;
    const auto [before, after, verdict] = GENERATE(table<Times, Times, std::string>({
        {{0.009, 0.009, 0.009}, {0.005, 0.005, 0.005}, "no change in modes 0, 3"},
        {{0.09, 0.09, 0.09}, {0.05, 0.05, 0.05}, "faster in mode 3"},
        {{6, 9, 12}, {4, 6, 8}, "too noisy to tell in mode 3"},
        {{6, 9, 12}, {6, 9.5, 12}, "no change in modes 0, 3"},
        {{9, 9}, {1, 1}, "too few rounds to tell in mode 3"},
    }));
    CHECK(overallVerdict(recordOf({50, 50, 50}, before), recordOf({50, 50, 50}, after)) == verdict);
}

TEST_CASE("the table of speeds has each mode's name, throughput and speed-up", "[host]") {
    CHECK(speedTableOf(recordOf({50}, {4})) ==
          "mode                     host_ms   positions/s        jobs/s  speed-up\n"
          "0 plain                   50.000         8,000       120,000      1.0x\n"
          "3 compacted                4.000       100,000     1,500,000     12.5x\n");
}

}  // namespace
}  // namespace slime::test
