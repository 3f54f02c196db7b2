// `farm`, `clusters` and `solve`, which differ only in their options.

#include "app/commands/commands.h"
#include "app/options/cluster_options.h"
#include "app/options/farm_options.h"
#include "app/options/output_paths.h"
#include "app/options/solve_options.h"
#include "app/printer.h"

namespace slime {
namespace {

ExitStatus searchCommand(const SearchOptions& options, const Command& command,
                         std::span<const std::string> words) {
    const TypedRunOptions& run = options.run;
    std::vector<std::string> directories;
    if (run.directory) directories.push_back(*run.directory);
    if (run.stats) refuseOverOtherFiles("--stats", *run.stats, command.given(), directories);
    checkOutputPath(options.result, command.given(), directories);
    if (run.shard && options.result.output)
        fail("a shard prints no rows: give --output to `pipeline_bench merge`");

    Printer printer({.result = options.result,
                     .stats = run.stats,
                     .directory = run.directory,
                     .isRepeatable = run.directory.has_value(),
                     .isDryRun = run.dryRun,
                     .resumeCommand = resumeCommand(words, run.parsed().shard.value_or(Shard{}))});
    Context context(options.common.deviceChoice());
    return printer.print(
        std::visit([](auto&& asked) { return Request(std::forward<decltype(asked)>(asked)); },
                   options.request(&context)),
        context);
}

void addSearch(const Command& command, const std::shared_ptr<SearchOptions>& options,
               std::span<const std::string> words) {
    options->addTo(command);
    command.runs([options, command, words] { return searchCommand(*options, command, words); });
}

}  // namespace

void addSearchCommands(const Command& program, std::span<const std::string> words) {
    const Command farm = program.addCommand(
        "farm", "Find where to build a slime farm in a world, or the best seeds");
    addSearch(farm, std::make_shared<FarmOptions>(), words);
    farm.examples({"farm --seed 1234",
                   "farm --save ~/.minecraft/saves/Home --center player --top 1 --format plan",
                   "farm --seed 1234 --world --by chunks --at-least 52", "farm --at 0,0",
                   "farm --hunt --radius 2000 --blocks"});

    const Command clusters = program.addCommand(
        "clusters", "Find the largest groups of slime chunks that touch, of any shape");
    addSearch(clusters, std::make_shared<ClusterOptions>(), words);
    clusters.examples({"clusters --seed 1234 --radius 500",
                       "clusters --edition bedrock --rectangles --format table"});

    const Command solve =
        program.addCommand("solve", "Find a pattern: in a world, or in every seed");
    addSearch(solve, std::make_shared<SolveOptions>(), words);
    solve.examples({"solve --seed 1234 --pattern 3x3", "solve --at 51069,419124",
                    "solve --pattern 4x4 --nearest 5 --count",
                    "solve --world --count --run-dir census"});
}

}  // namespace slime
