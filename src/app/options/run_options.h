// The options of every search that can be forecast, stopped, resumed and shared out.
#pragma once

#include "app/options/result_options.h"
#include "run/task_run.h"

namespace slime {

struct TypedRunOptions {
    TypedResultOptions result;
    Typed stats;
    Typed directory;
    Typed shard;
    Typed timeLimit;
    bool dryRun = false;

    // `words` is the whole command line.
    RunOptions parsed(const Command& command, std::span<const std::string> words) const;
};

// Those that follow a command's own options for its results. Returns --run-dir.
Option addRunOptions(const Command& command, TypedRunOptions& options);

}  // namespace slime
