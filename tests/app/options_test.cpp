// No option is passed over in silence, and none lets a result replace what it is made from.
#include <fmt/format.h>

#include <string>

#include "support/catch.h"
#include "support/program.h"

namespace slime::test {
namespace {

Exit runIn(const ScratchFolder& folder, const std::string& arguments) {
    return runShell(
        fmt::format("cd {} && pipeline_bench --backend cpu {}", folder.path(""), arguments));
}

TEST_CASE("two kinds of pattern are refused on either side of the command") {
    const ScratchFolder folder;
    folder.write("p", "####\n");
    const Exit outcome =
        runIn(folder,
              GENERATE(as<std::string>(), "--pattern-file p solve --pattern 5x5 --at 0,0 --dry-run",
                       "--pattern 5x5 verify --text A --seed 1 --at 0,0"));
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, says("only one of --pattern"));
}

TEST_CASE("an option or a file name that has no effect gets a note") {
    const auto [arguments, remark, start] = GENERATE(table<std::string, std::string, std::string>({
        {"--pattern 4x4 solve --pattern 5x5 --at 325,-533 --count", "--pattern is given twice",
         "x,z,seeds,first_seed\nend"},
        {"--pattern 4x4 worlds --seed 123", "--pattern has no effect on `worlds`",
         "3852266531262038139"},
        {"solve --at 0,0 --output s.jsonl; cat s.jsonl", "give --format jsonl", "seed,x,z\n"},
        {"solve --at 0,0 --output s.CSV --format json; cat s.CSV", "give --format csv", "[]\n"},
        {"solve --at 0,0 --output s.xlsx; cat s.xlsx", "gets the format csv", "seed,x,z\n"},
        {"show --seed 1 --svg a.png >rows; cat a.png", "a.png is an SVG", "<"},
    }));
    const Exit outcome = runIn(ScratchFolder(), arguments + "; echo end");
    CHECK(outcome.out.starts_with(start));
    CHECK_THAT(outcome.err, says(remark));
}

TEST_CASE("options and names that agree get no note") {
    const Exit outcome =
        runIn(ScratchFolder(),
              "solve --backend cpu --at 51069,419124 --format json --output manifest.json");
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.err, !says("Note"));
}

TEST_CASE("options before slurm reach its jobs") {
    const ScratchFolder folder;
    REQUIRE(runIn(folder, "--pattern 4x4 slurm scaling --out a").status == 0);
    CHECK_THAT(contentsOf(folder.path("a/benchmark_1.sh")), says(" --pattern 4x4 --backend cpu "));
    REQUIRE(runIn(folder, "--pattern 4x4 --blocks slurm run --out b -- --at 0,0 --pattern=5x4")
                .status == 0);
    CHECK_THAT(contentsOf(folder.path("b/search.sh")), says(" --at 0,0 --pattern 5x4 --blocks "));
}

TEST_CASE("--force replaces neither an input nor a part of a run directory") {
    const ScratchFolder folder;
    folder.write("in", "0 0\n");
    folder.write("pattern.partial", "5x5\n");
    folder.write("seeds", "1\n");
    REQUIRE(runIn(folder, "solve in --run-dir run && ln -s in link").status == 0);
    const std::string listing = "cd " + folder.path("") + " && find . -type f | sort | xargs cksum";
    const std::string before = outputOf(listing);
    for (const std::string arguments :
         {"solve in --output ./in", "solve in --output link", "solve - --output in <in",
          "--pattern-file pattern.partial solve in --output pattern",
          "farm --seeds seeds --at 0,0 --output seeds",
          "solve in --run-dir new/ --output new/manifest.json",
          "solve in --output run/manifest.json", "solve in --stats run/manifest.json",
          "merge run --output run/manifest.json", "merge run --output run/*.journal"}) {
        CAPTURE(arguments);
        const Exit outcome = runIn(folder, arguments + " --force");
        CHECK(outcome.status == 1);
        CHECK_THAT(outcome.err, says("would replace"));
    }
    CHECK(outputOf(listing) == before);
}

}  // namespace
}  // namespace slime::test
