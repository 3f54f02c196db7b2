#include "run/run_status.h"

#include <algorithm>
#include <chrono>

namespace slime {

RunStatus::RunStatus(const StoredRun& stored, const Plan& plan)
    : share(double(stored.total().positions) / double(plan.positions)),
      workerSeconds(double(stored.total().microseconds) / 1e6) {
    // A census may still lack a redraw unit, which has no positions.
    if (!stored.isWhole()) share = std::min(share, 0.999);
    using Clock = std::filesystem::file_time_type::clock;
    for (const std::filesystem::path& journal : stored.journals()) {
        const bool isRecent =
            Clock::now() - std::filesystem::last_write_time(journal) < std::chrono::minutes(1);
        if (isRecent && !stored.isWhole()) ++activeWorkers;
    }
    if (workerSeconds == 0 || stored.total().positions == 0) return;
    positionsPerSecond = double(stored.total().positions) / workerSeconds;
    secondsLeft = workerSeconds * (1 / share - 1) / std::max(activeWorkers, 1U);
}

double busiestShard(const StoredRun& stored, const Plan& plan, u32 shardCount) {
    const std::vector<u32> shards = plan.deal(shardCount);
    std::vector<u64> microseconds(shardCount);
    for (u32 unit = 0; unit < shards.size(); ++unit) {
        if (const Tally* tally = stored.tallyOf(unit))
            microseconds[shards[unit]] += tally->microseconds;
    }
    return double(std::ranges::max(microseconds)) * shardCount /
           double(std::max<u64>(stored.total().microseconds, 1));
}

}  // namespace slime
