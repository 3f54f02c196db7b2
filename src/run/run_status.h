// How far a run has come, from its journals.
#pragma once

#include <algorithm>
#include <chrono>

#include "io/journal/run_directory.h"
#include "run/plan.h"

namespace slime {

// The units that the result needs, and how many of those are done.
struct Coverage {
    Coverage(const StoredRun& stored, const Plan& plan)
        : needed(plan.unitsNeeded(stored)), done(stored.unitsDone(needed)) {}

    bool isWhole() const { return done == needed; }

    u32 needed;
    u32 done;
};

struct RunStatus {
    explicit RunStatus(const StoredRun& stored, const Plan& plan)
        : units(stored, plan),
          share(plan.endsEarly ? double(units.done) / units.needed
                               : double(stored.total().positions) / double(plan.positions)),
          workerSeconds(double(stored.total().microseconds) / 1e6) {
        // A census may still lack a redraw unit, which has no positions.
        if (!units.isWhole()) share = std::min(share, 0.999);
        using Clock = std::filesystem::file_time_type::clock;
        for (const std::filesystem::path& journal : stored.journals()) {
            const bool isRecent =
                Clock::now() - std::filesystem::last_write_time(journal) < std::chrono::minutes(1);
            if (isRecent && !units.isWhole()) ++activeWorkers;
        }
        if (workerSeconds == 0 || stored.total().positions == 0) return;
        positionsPerSecond = double(stored.total().positions) / workerSeconds;
        secondsLeft = workerSeconds * (1 / share - 1) / std::max(activeWorkers, 1U);
    }

    Coverage units;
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
inline double busiestShard(const StoredRun& stored, const Plan& plan, u32 shardCount) {
    const std::vector<u32> shards = plan.deal(shardCount);
    std::vector<u64> microseconds(shardCount);
    for (u32 unit = 0; unit < shards.size(); ++unit)
        if (const Tally* tally = stored.tallyOf(unit))
            microseconds[shards[unit]] += tally->microseconds;
    return double(std::ranges::max(microseconds)) * shardCount /
           double(std::max<u64>(stored.total().microseconds, 1));
}

}  // namespace slime
