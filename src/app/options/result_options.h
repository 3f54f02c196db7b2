// The options that say how a command prints its result.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"
#include "run/destination.h"

namespace slime {

// In the order of Format.
inline std::vector<std::string> formatNames() {
    return {"csv", "jsonl", "seeds", "json", "excel", "table", "xaero", "voxelmap", "journeymap"};
}

struct TypedResultOptions {
    Typed format;
    Typed output;
    bool force = false;
    bool worlds = false;

    ResultOptions parsed() const {
        const std::vector<std::string> names = formatNames();
        return {{Format(std::ranges::find(names, format.value_or("csv")) - names.begin()), worlds},
                output,
                force};
    }
};

// The first format is the default.
inline void addResultOptions(const Command& command, TypedResultOptions& options,
                             const std::vector<std::string>& formats = formatNames()) {
    command.value("--format", options.format, "F", "(default " + formats.front() + ")")
        .oneOf(formats)
        .isFor(Use::result);
    command
        .flag("--full-seeds,--worlds", options.worlds,
              "List the 64-bit seeds that a blank seed box can roll")
        .isFor(Use::result);
    command
        .value("--output", options.output, "F", "Write to F, which is F.partial until it is whole")
        .isFor(Use::result)
        .isPath();
    command.flag("--force", options.force, "Replace an existing F").isFor(Use::result);
}

}  // namespace slime
