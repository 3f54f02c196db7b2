// The options of every search that can be forecast, stopped, resumed and shared out.
#pragma once

#include "app/options/result_options.h"

namespace slime {

struct TypedRunOptions {
    Typed stats;
    Typed directory;
    Typed shard;
    Typed timeLimit;
    bool dryRun = false;

    // These follow a command's own options for its results.
    void addTo(const Command& command);
    RunOptions parsed() const;
};

// `words` is the whole command line. This one works outside a job too, where Slurm names no shard.
std::string resumeCommand(std::span<const std::string> words, Shard shard);

}  // namespace slime
