#include "api/checks.h"
#include "app/commands/commands.h"
#include "app/options/farm_options.h"
#include "app/options/output_paths.h"
#include "app/printer.h"

namespace slime {
namespace {

struct WorldsOptions {
    CommonOptions common;
    Typed file;
    WorldOptions world;
    Typed farm;
    Typed top;
    ScoreOptions score;
    ResultOptions result;
};

std::vector<i64> seedsIn(const std::string& path, const CommonOptions& common) {
    return CommonOptions::listIn({&path, 1}, common.readOptions(Wanted::seeds)).seeds;
}

ExitStatus worldsCommand(const WorldsOptions& asked, const Command& command) {
    checkOutputPath(asked.result, command.given(), {});
    const auto [seed, choice] = asked.world.parsed();
    requireJavaTerrain(choice, "`worlds`");
    if (!asked.farm) {
        if (asked.score.isGiven()) fail("the options of a farm go with --farm X,Z");
        if (!seed && !asked.file) fail("give a FILE of seeds, or --seed S");
        ResultOptions result = asked.result;
        result.usualFormat = "seeds";
        return Printer({.result = result})
            .print(WorldsRequest{seed ? std::vector{seed->number}
                                      : seedsIn(asked.file.value_or(""), asked.common)});
    }
    if (!seed) fail("--farm needs the seed that has the farm: give it with --seed S");
    FarmWorldsRequest request{seed->number,
                              blockOf(pointOption("--farm", *asked.farm, Units::blocks)), choice,
                              asked.score.parsed(), asked.common.rule(choice)};
    request.top = numberOption("--top", asked.top).value_or(request.top);
    return Printer({.result = asked.result}).print(request, asked.common.deviceChoice());
}

}  // namespace

void addWorldsCommand(const Command& program) {
    const auto asked = std::make_shared<WorldsOptions>();
    const Command command = program.addCommand(
        "worlds",
        "List 64-bit seeds with the same slime chunks: those that start beside a farm, or that a "
        "blank seed box can roll");
    const Option file =
        command.value("FILE", asked->file, "", "Seeds; - is standard input").isPath();
    for (const Option seed : asked->world.addTo(command, "One seed")) seed.excludes(file);
    command
        .value("--columns", asked->common.columns, "N", "The column of the seeds, counted from 1")
        .needs(file);
    const Command near = command.under("Worlds whose spawn is nearest to a farm");
    const Option farm =
        near.value("--farm", asked->farm, "X,Z", "The block to stand on").excludes(file);
    near.value("--top", asked->top, "N",
               fmt::format("The best N (default {})", FarmRequest::kUsualTop))
        .needs(farm);
    asked->score.addSpawningTo(near);
    addRuleOption(near, asked->common);
    addThreadsOption(near, asked->common);
    addOutputOptions(command.under("Results"), asked->result,
                     {"csv", "jsonl", "json", "excel", "seeds"});
    command.examples({"worlds --seed 190038777460478 --farm -14,-462", "worlds --seed 1234",
                      "worlds seeds.csv"});
    command.runs([asked, command] { return worldsCommand(*asked, command); });
}

}  // namespace slime
