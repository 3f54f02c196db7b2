// How far a run has come, from its journals.
#pragma once

#include "io/journal/run_directory.h"
#include "run/plan.h"

namespace slime {

struct RunStatus {
    explicit RunStatus(const StoredRun& stored, const Plan& plan);

    double share = 0;
    // In one worker's time.
    double positionsPerSecond = 0;
    double workerSeconds = 0;
    // Those whose journals have grown in the last minute.
    u32 activeWorkers = 0;
    // At the rate so far, and with those workers or else one.
    std::optional<double> secondsLeft;
};

// The recorded time of the busiest of so many shards, over that of the mean one.
double busiestShard(const StoredRun& stored, const Plan& plan, u32 shardCount);

}  // namespace slime
