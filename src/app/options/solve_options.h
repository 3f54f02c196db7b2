// The options of `solve`, which `slurm` reads too.
#pragma once

#include "app/options/result_options.h"
#include "app/options/where_options.h"

namespace slime {

constexpr i64 kMaxListedMatches = 100'000'000;

struct SolveOptions {
    WhereOptions where;
    ResultOptions result;
    Typed stats;
    Typed limit;
    Typed runDirectory;
    Typed shard;
    Typed timeLimit;
    bool count = false;
    bool dryRun = false;

    // Those that choose the query and the device, as they would be typed, with absolute paths.
    std::vector<std::string> searchArguments(const CommonOptions& common) const;
};

void addSolveOptions(const Command& command, CommonOptions& common, SolveOptions& solve);

}  // namespace slime
