// Searches the roots of one lot after another, on one device.
#pragma once

#include "run/driver.h"
#include "tasks/best_seeds/root_plan.h"
#include "tasks/common/batch_size.h"
#include "tasks/common/self_check.h"

namespace slime {

// What the workers of one run share.
struct RootSearch {
    RootSearch(const FarmRules& rules, const Kernel* forced);

    std::unique_ptr<ScoreTables> tables;
    SlimeRule rule;
    const Kernel* kernel;
    u32 highestScore = 0;
    SeedBoard board;
    std::atomic<double> searchMs = 0;
    std::function<void(const Site&)> onNewBest = [](const Site& /*site*/) {};
};

class RootWorker final : public Worker {
public:
    // The best roots come first. It may leave some out once `stop` is set.
    using JobsOfLot = std::function<std::vector<RootJob>(u64 lot, const Stop& stop)>;

    RootWorker(Device& device, const RootPlan& plan, RootSearch& search, JobsOfLot jobsOf);

    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) override;

    // Takes some jobs off the front, and appends the rows that the board kept of them.
    void searchSome(std::span<const RootJob>& jobs, std::vector<Site>& rows);

private:
    const RootPlan& plan_;
    RootSearch& search_;
    JobsOfLot jobsOf_;
    std::unique_ptr<BestSeedFinder> finder_;
    SelfCheck check_;
    BatchSize batch_;
    bool mayDescend_;
};

// Of a CPU core, roughly.
double secondsPerRoot(const RootSearch& search);

}  // namespace slime
