#include "app/commands/commands.h"
#include "app/options/output_paths.h"
#include "app/printer.h"

namespace slime {
namespace {

struct MergeOptions {
    std::vector<std::string> directories;
    ResultOptions result;
};

ExitStatus mergeCommand(const MergeOptions& asked) {
    checkOutputPath(asked.result, {}, asked.directories);
    return Printer({.result = asked.result, .isRepeatable = true})
        .print(MergeRequest{asked.directories, asked.result.fullSeeds});
}

}  // namespace

void addMergeCommand(const Command& program) {
    const auto asked = std::make_shared<MergeOptions>();
    const Command command =
        program.addCommand("merge", "Print the result that run directories hold together");
    command.values("DIR", asked->directories, "", "Run directories of one query")
        .required()
        .isPath();
    addResultOptions(command, asked->result);
    command.examples({"merge run-a run-b --output seeds.csv"});
    command.runs([asked] { return mergeCommand(*asked); });
}

}  // namespace slime
