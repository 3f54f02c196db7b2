#include "app/commands/commands.h"
#include "app/options/seed_option.h"
#include "app/printer.h"

namespace slime {
namespace {

struct WorldsOptions {
    CommonOptions common;
    Typed file;
    SeedOption seed;
};

std::vector<i64> givenSeeds(const WorldsOptions& asked) {
    if (asked.seed) return {asked.seed.parsed().number};
    if (!asked.file) fail("give a FILE of seeds, or --seed S");
    PositionList list;
    readPositions(*asked.file, asked.common.readOptions(Wanted::seeds), list);
    printNotes(list.notes);
    return std::move(list.seeds);
}

}  // namespace

void addWorldsCommand(const Command& program) {
    const auto asked = std::make_shared<WorldsOptions>();
    const Command command = program.addCommand(
        "worlds",
        "List the 64-bit seeds with the same slime chunks that a blank seed box can roll");
    const Option file =
        command.value("FILE", asked->file, "", "Seeds; - is standard input").isPath();
    for (const Option seed : asked->seed.addTo(command, "One seed")) seed.excludes(file);
    command
        .value("--columns", asked->common.columns, "N", "The column of the seeds, counted from 1")
        .needs(file);
    command.examples({"worlds --seed 1234", "worlds seeds.csv"});
    command.runs([asked] {
        return Printer({.result = {.format = "seeds"}}).print(WorldsRequest{givenSeeds(*asked)});
    });
}

}  // namespace slime
