// Runs a task as it is asked to: a dry run, straight to the observer, or through a run directory.
#pragma once

#include "run/answer.h"
#include "run/task.h"

namespace slime {

struct RunOptions {
    std::optional<std::string> directory = {};
    // A shard lists no rows.
    std::optional<Shard> shard = {};
    // In seconds.
    std::optional<double> timeLimit = {};
    bool isDryRun = false;
    // How long the input took to read, which counts as part of the run.
    double readingMs = 0;
};

struct Listing {
    // For the progress.
    std::string label;
    // In place of each seed, the 64-bit seeds that the game can roll.
    bool fullSeeds = false;
    // The user has set a limit, so a result that reaches it is what was asked for.
    bool endsAtLimit = false;
    // A run directory remembers it, so that `merge` lists the same columns.
    bool isInBlocks = false;
    // It remembers this too, since a save's player and spawn may have moved when the run resumes.
    std::optional<Block> centerOfSave = {};
};

Manifest manifestOf(const Task& task, const Listing& listing);

Answer runTask(Task& task, const RunOptions& options, const Listing& listing, Observer& observer,
               Stop& stop);

}  // namespace slime
