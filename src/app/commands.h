// The commands: each turns its options into values, and hands them to src/run.
#pragma once

#include "app/options.h"
#include "app/where_options.h"
#include "run/exit_status.h"

namespace slime {

struct SolveOptions {
    WhereOptions where;
    Typed format;
    Typed output;
    Typed stats;
    Typed limit;
    bool force = false;
    bool count = false;
    bool dryRun = false;
};

ExitStatus solveCommand(const CommonOptions& options, const SolveOptions& solve);
ExitStatus benchmarkCommand(const CommonOptions& options, const std::string& file,
                            const Typed& repeats);
ExitStatus validateCommand(const CommonOptions& options, const Typed& file);

}  // namespace slime
