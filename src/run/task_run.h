// Runs a task as the user asks: a dry run, straight to the output, or through a run directory.
#pragma once

#include "run/destination.h"
#include "run/exit_status.h"
#include "run/task.h"

namespace slime {

struct RunOptions {
    // For the progress line.
    std::string command;
    ResultOptions result;
    std::optional<std::string> stats;
    std::optional<std::string> directory;
    // A shard prints nothing.
    std::optional<Shard> shard = {};
    std::optional<double> timeLimit = {};
    bool isDryRun = false;
    // The user has set a limit, so a result that reaches it is what was asked for.
    bool endsAtLimit = false;
    // How long the input took to read.
    double readingMs = 0;
    std::string resumeCommand = {};
};

// The task is made only once the files have been checked, since it starts the devices.
ExitStatus runTask(const RunOptions& options,
                   const std::function<std::unique_ptr<Task>()>& makeTask);

}  // namespace slime
