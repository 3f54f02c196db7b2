#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/options/result_options.h"
#include "io/text/messages.h"
#include "platform/stop.h"
#include "run/merge.h"

namespace slime {
namespace {

struct MergeOptions {
    std::vector<std::string> directories;
    ResultOptions result;
};

ExitStatus mergeCommand(const MergeOptions& asked) {
    const StoredRun stored(asked.directories);
    printNotes(stored.damageNotes());
    Destination destination(asked.result, stored.manifest().counts, Replace::partialFile);
    const bool wroteAll = writeResult(stored, destination.open(), catchInterruptions());
    const bool isComplete = wroteAll && stored.isWhole();
    const std::string found = destination.close(isComplete, stored.total().matches);

    if (!stored.isWhole()) note(describeGaps(stored));
    const std::string_view whyIncomplete =
        wroteAll ? "incomplete: the same solve command without --shard fills the gaps"
                 : "incomplete: interrupted";
    note(fmt::format("Merged {} with {}: {}, {}.",
                     counted(stored.journals().size(), "journal", "journals"),
                     stored.manifest().describe(), found, isComplete ? "complete" : whyIncomplete));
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
