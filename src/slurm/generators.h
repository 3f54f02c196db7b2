// The scripts of `slurm run` and `slurm scaling`. Every path is absolute.
#pragma once

#include "slurm/job_script.h"

namespace slime::slurm {

struct JobSetup {
    Site site;
    std::string folder;
    std::string program;
    std::string command;
    // For that, but for --run-dir and --shard.
    std::vector<std::string> searchArguments;
    bool needsGpus;
};

// One for each GPU, or for each node if the tasks are exclusive.
u32 arrayTasks(const JobSetup& setup);

// A job array, its merge, and the script that submits both.
std::vector<Script> arrayScripts(const JobSetup& setup, const std::string& runDirectory,
                                 const std::vector<std::string>& mergeArguments);

// One for each power of two up to the site's most GPUs, and for that number. With `namesWorkload`
// the search arguments say where to search, and replace the usual regions.
std::vector<Script> scalingScripts(const JobSetup& setup, bool namesWorkload);

}  // namespace slime::slurm
