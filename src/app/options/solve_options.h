// The options of `solve`, which `slurm` reads too, and the task that they ask for.
#pragma once

#include "app/options/run_options.h"
#include "app/options/where_options.h"
#include "search/device.h"

namespace slime {

struct SolveOptions {
    WhereOptions where;
    TypedRunOptions run;
    Typed seed;
    Typed seeds;
    Typed nearest;
    Typed limit;
    bool count = false;
    bool rotate = false;
    bool mirror = false;

    bool hasSeeds() const { return seed || seeds; }
    bool saysWhere() const { return where.isGiven() || nearest || hasSeeds(); }
};

void addSolveOptions(const Command& command, CommonOptions& common, SolveOptions& solve);

using TaskMaker = std::function<std::unique_ptr<Task>(Devices)>;

// Reads the input, and checks all that can be checked without a device.
TaskMaker readSolveTask(const CommonOptions& common, const SolveOptions& solve);

}  // namespace slime
