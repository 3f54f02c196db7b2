#include "app/commands/commands.h"
#include "app/options/output_paths.h"
#include "app/options/result_options.h"
#include "io/text/messages.h"
#include "run/merge.h"
#include "run/stop_guard.h"
#include "tasks/catalog.h"

namespace slime {
namespace {

struct MergeOptions {
    std::vector<std::string> directories;
    TypedResultOptions result;
};

ExitStatus mergeCommand(const MergeOptions& asked) {
    checkOutputPath(asked.result, {}, asked.directories);
    const StoredRun stored(asked.directories);
    printNotes(stored.damageNotes());
    const std::unique_ptr<Plan> plan = planOf(stored.manifest());
    Destination destination(asked.result.parsed(), Replace::partialFile);
    Stop stop;
    const StopGuard guard(stop, destination.output(), false);
    const auto [isComplete, matches, found] = printStored(stored, *plan, destination, stop);

    if (!plan->isOpenEnded && !Coverage(stored, *plan).isWhole()) note(describeGaps(stored, *plan));
    std::string_view whyIncomplete =
        stop ? "incomplete: interrupted"
             : "incomplete: the same search without --shard fills the gaps";
    if (plan->isOpenEnded) whyIncomplete = "not exhaustive, so better ones may exist";
    note("Merged {} with {}: {}, {}.", counted(stored.journals().size(), "journal", "journals"),
         stored.manifest().describe(), found, isComplete ? "complete" : whyIncomplete);
    return isComplete ? ExitStatus::complete : ExitStatus::incomplete;
}

}  // namespace

void addMergeCommand(const Command& program) {
    const auto asked = std::make_shared<MergeOptions>();
    const Command command =
        program.addCommand("merge", "Print the result that run directories hold together");
    command.values("DIR", asked->directories, "", "Run directories of one query").required();
    addResultOptions(command, asked->result);
    command.examples({"merge run-a run-b --output seeds.csv"});
    command.runs([asked] { return mergeCommand(*asked); });
}

}  // namespace slime
