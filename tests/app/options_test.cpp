// No option is passed over in silence, and none lets a result replace what it is made from.
#include <fmt/format.h>

#include <string>

#include "support/catch.h"
#include "support/program.h"

namespace slime::test {
namespace {

Exit runIn(const ScratchFolder& folder, const std::string& arguments) {
    return runShell(fmt::format("cd {} && pipeline_bench {}", folder.path(""), arguments));
}

TEST_CASE("an option that a command would not use is refused") {
    const auto [arguments, complaint] = GENERATE(table<std::string, std::string>({
        {"--pattern 4x4 solve --at 0,0", "--pattern must come after the command's name, `solve`"},
        {"--backend cpu slurm scaling --out a", "--backend must come after"},
        {"verify --pattern 5x5 --text A --seed 1 --at 0,0", "excludes"},
        {"show --seed 1 --threads 2", "--threads"},
        {"worlds seeds.txt --backend cpu", "--backend"},
        {"solve --at 0,0 --no-graph", "--no-graph"},
        {"solve --at 0,0 --worlds", "--worlds"},
        {"slurm run --out a -- farm --at 0,0", "--command farm"},
    }));
    const Exit outcome = runIn(ScratchFolder(), arguments);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, says(complaint));
}

TEST_CASE("a file name that promises another format is not passed over") {
    CHECK_THAT(runIn(ScratchFolder(), "solve --at 0,0 --output s.xlsx").err,
               says("gets the format csv"));
    CHECK_THAT(runIn(ScratchFolder(), "show --seed 1 --svg a.png").err, says("a.png is an SVG"));
}

TEST_CASE("options and names that agree get no note") {
    const Exit outcome =
        runIn(ScratchFolder(),
              "solve --backend cpu --at 51069,419124 --format json --output manifest.json");
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.err, !says("Note"));
}

TEST_CASE("a request that is refused leaves the files as they were") {
    const ScratchFolder folder;
    const std::string partial = folder.write("out.partial", "precious");
    for (const std::string arguments :
         {"solve --radius -1", "solve --at 0,0 --count --format seeds", "farm --at 0,0 --top 0"}) {
        CHECK(runIn(folder, arguments + " --output out --force --run-dir run").status == 1);
        CHECK(contentsOf(partial) == "precious");
        CHECK_FALSE(std::filesystem::exists(folder.path("run")));
    }
}

TEST_CASE("the man page and the completions have every command's options") {
    const std::string manual = outputOf("pipeline_bench manual");
    CHECK_THAT(manual, says(".SH \"pipeline_bench slurm run\"") &&
                           says(R"(\fB\-\-hashed\-seed\fR \fIH\fR)"));
    CHECK_THAT(outputOf("pipeline_bench completion fish"),
               says("from farm' -l by -x -a 'blocks chunks'"));
    const auto offered = [](const std::string& words) {
        return outputOf(fmt::format(
            "source <(pipeline_bench completion bash); COMP_WORDS=(pipeline_bench {}); "
            "COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _pipeline_bench; echo ${{COMPREPLY[*]}}",
            words));
    };
    CHECK(offered("s") == "solve status slurm show shipped\n");
    CHECK(offered("farm --seed 1 --h") == "--help --hunt --height\n");
    CHECK(offered("solve --format j") == "jsonl json journeymap\n");
    CHECK(offered("slurm run --gpu") == "--gpu-type --gpus-per-node\n");
    CHECK(offered("solve --output ''") == "\n");
    CHECK_THAT(outputOf("pipeline_bench --version"), says(" (commit "));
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
          "solve --pattern-file pattern.partial in --output pattern",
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
