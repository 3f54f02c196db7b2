// Whatever the program is doing, and whatever its reader does, it can be stopped.
#include <fmt/format.h>

#include <string>

#include "io/text/messages.h"
#include "support/catch.h"
#include "support/program.h"

namespace slime::test {
namespace {

// `pipe` there is a named pipe.
Exit runBesidePipe(const std::string& script) {
    const ScratchFolder folder;
    return runShell(fmt::format("cd {} && mkfifo pipe\n{}", folder.path(""), script));
}

TEST_CASE("a signal ends every command with exit 3") {
    const std::string command = GENERATE("pipe", "validate pipe", "verify pipe", "worlds pipe",
                                         "solve pipe", "crack pipe", "compare pipe");
    const Exit outcome = runBesidePipe(
        fmt::format("pipeline_bench {} & exec 3>pipe; kill -{} $!; exec 3>&-; wait $!", command,
                    GENERATE(as<std::string>(), "INT", "TERM", "HUP")));
    CHECK(outcome.status == 3);
    CHECK_THAT(outcome.err, says("Interrupted"));
}

TEST_CASE("a terminal that closes lets a search save") {
    const Exit outcome = runBesidePipe(
        "pipeline_bench solve --backend cpu --pattern 4x4 --radius 9999 --count --run-dir run &\n"
        "until grep -qs ' unit ' run/*.journal || ! kill -0 $!; do sleep 0.02; done\n"
        "kill -HUP $!; wait $!");
    CHECK(outcome.status == 3);
    CHECK_THAT(outcome.err, says("To resume"));
}

TEST_CASE("an interrupted verify keeps the wrong rows that it has found") {
    const Exit outcome = runBesidePipe(
        "seq 50000 | pipeline_bench verify - --at 0,0 >pipe &\n"
        "{ read -r; kill -INT $!; wc -l; } <pipe");
    REQUIRE(!outcome.out.empty());
    const std::string wrong = withCommas(std::stoul(outcome.out) + 1);
    CHECK_THAT(outcome.err, says(fmt::format("Checked {0} of 50,000 rows: 0 right, {0} wrong, "
                                             "incomplete: interrupted",
                                             wrong)));
}

TEST_CASE("a second signal ends a run whose output is blocked") {
    const Exit outcome = runBesidePipe(
        "pipeline_bench solve --backend cpu --pattern 3x2 --at 0,0 --limit 200000 >pipe &\n"
        "exec 3<pipe; read -r header <&3; read -r row <&3\n"
        "while kill $!; do sleep 0.1; done; wait $!");
    CHECK(outcome.status == 3);
    CHECK_THAT(outcome.err, says("Interrupted"));
}

TEST_CASE("a run past its time limit gives up on an output that nobody reads", "[slow][host]") {
    const Exit outcome = runBesidePipe(
        "exec 3<>pipe; dd if=/dev/zero of=pipe oflag=nonblock\n"
        "pipeline_bench solve --backend cpu --at 0,0 --time-limit 0.01 >pipe");
    CHECK(outcome.status == 3);
    CHECK_THAT(outcome.err, says("nothing has read the output"));
}

TEST_CASE("a search ends with its reader, also if it has nothing more to write") {
    const Exit outcome =
        runShell("pipeline_bench solve --backend cpu --pattern 9x9 --radius 500000 | head -n 1");
    CHECK(outcome.status == 3);
    CHECK(outcome.out == "seed,x,z\n");
}

TEST_CASE("a run that is stopped before it finishes a unit says that it saved nothing") {
    const Exit outcome = runBesidePipe(
        "pipeline_bench solve --backend cpu --pattern 1x1 --at 0,0 --count --run-dir run "
        "--time-limit 0.000001 --stats -");
    CHECK(outcome.status == 3);
    CHECK_THAT(outcome.err, says("finished no unit"));
    CHECK_THAT(outcome.out, says(R"("new_units":0)"));
}

}  // namespace
}  // namespace slime::test
