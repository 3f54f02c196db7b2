// Batch scripts in which whatever the user typed stays text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "math/integers.h"

namespace slime::slurm {

// What a cluster asks of every job. Nothing has a default that names a site.
struct Site {
    std::optional<std::string> account;
    std::optional<std::string> partition;
    std::optional<std::string> gpuType;
    std::optional<std::string> exclude;
    std::string time = "01:00:00";
    u32 gpusPerNode = 4;
    u32 maxGpus = 64;
    u32 cpusPerTask = 2;
    bool exclusive = false;
    std::vector<std::string> modules;
    // NAME=VALUE.
    std::vector<std::string> environment;
    // Further options for sbatch.
    std::vector<std::string> options;
};

struct Script {
    std::string name;
    std::string text;
};

// In any form that sbatch takes. Throws on any other.
u64 secondsIn(std::string_view time);

// The methods throw on text that a directive or the shell could not hold.
class JobScript {
public:
    // The log's name may have sbatch's own % patterns.
    JobScript(const Site& site, std::string_view purpose, std::string_view jobName,
              const std::string& folder, std::string_view log);

    void directive(std::string_view option);
    void directive(std::string_view option, std::string_view value);
    // For a job that searches. A GPU is asked for by `gpuOption`, unless that is empty.
    void askForWorkers(std::string_view gpuOption, std::string_view gpuPrefix);

    // With the site's options, modules and environment.
    std::string text(std::string_view commands) const;

private:
    const Site& site_;
    std::string purpose_;
    std::string directives_;
};

}  // namespace slime::slurm
