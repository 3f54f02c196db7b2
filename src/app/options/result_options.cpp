#include "app/options/result_options.h"

namespace slime {
namespace {

// In the order of Format.
std::vector<std::string> formatNames() { return {"csv", "jsonl", "seeds", "json"}; }

}  // namespace

ResultOptions TypedResultOptions::parsed() const {
    const std::vector<std::string> names = formatNames();
    return {{Format(std::ranges::find(names, format.value_or("csv")) - names.begin()), worlds},
            output,
            force};
}

void addResultOptions(const Command& command, TypedResultOptions& options) {
    command.value("--format", options.format, "F", "(default csv)")
        .oneOf(formatNames())
        .isFor(Use::result);
    command.flag("--worlds", options.worlds, "List the 64-bit seeds that a blank seed box can roll")
        .isFor(Use::result);
    command
        .value("--output", options.output, "F", "Write to F, which is F.partial until it is whole")
        .isFor(Use::result)
        .isPath();
    command.flag("--force", options.force, "Replace an existing F").isFor(Use::result);
}

}  // namespace slime
