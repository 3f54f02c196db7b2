// The options that say how a command prints its result.
#pragma once

#include "app/options/grammar.h"
#include "app/options/options.h"
#include "io/write/formats.h"

namespace slime {

struct ResultOptions {
    // Unless it is given, the name of the output may choose it.
    Format parsedFormat() const;

    Typed format = {};
    Typed output = {};
    bool force = false;
    bool fullSeeds = false;
    std::string usualFormat = "csv";
};

// The first format is the default.
inline void addOutputOptions(const Command& command, ResultOptions& options,
                             const std::vector<std::string>& formats) {
    options.usualFormat = formats.front();
    command
        .value("--format", options.format, "F",
               "(default: as --output ends, or " + formats.front() + ")")
        .oneOf(formats)
        .isFor(Use::result);
    command
        .value("--output", options.output, "F", "Write to F, which is F.partial until it is whole")
        .isFor(Use::result)
        .isPath();
    command.flag("--force", options.force, "Replace an existing F").isFor(Use::result);
}

inline void addResultOptions(const Command& command, ResultOptions& options,
                             const std::vector<std::string>& formats = {kFormatNames.begin(),
                                                                        kFormatNames.end()}) {
    addOutputOptions(command, options, formats);
    command
        .flag("--full-seeds", options.fullSeeds,
              "List the 64-bit seeds that a blank seed box can roll")
        .isFor(Use::result);
}

}  // namespace slime
