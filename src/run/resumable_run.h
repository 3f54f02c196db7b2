// `solve --run-dir`: does the units that the directory lacks, and then prints the result from it.
#pragma once

#include "io/journal/manifest.h"
#include "run/shard.h"
#include "tasks/solve/solve_task.h"

namespace slime {

struct ResumableSolve {
    std::string directory;
    Manifest manifest;
    // A shard prints nothing.
    std::optional<Shard> shard;
};

struct Solved {
    // Of this run and the earlier ones: for a shard, of its own units.
    Totals totals;
    // Such as "24 matches in seeds.csv".
    std::string found;
};

Solved solveResumably(Solving& solving, const ResumableSolve& asked, Destination& destination,
                      const std::atomic<bool>& stop);

}  // namespace slime
