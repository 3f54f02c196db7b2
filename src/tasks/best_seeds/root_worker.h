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

    // The batch's least score and those of the result are not in the tables' steps.
    SeedResult find(BestSeedFinder& finder, SeedBatch batch) const;

    std::unique_ptr<ScoreTables> tables;
    SlimeRule rule;
    const Kernel* kernel;
    u32 highestScore = 0;
    SeedBoard board;
    std::atomic<double> searchMs = 0;
    // Only a hunt leaves out what the board would keep.
    std::function<u32()> leastWanted = [] { return 0U; };
    std::function<void(const Site&)> onNewBest = [](const Site& /*site*/) {};
};

class RootWorker final : public Worker {
public:
    // The best roots come first. It may leave some out once `stop` is set.
    using JobsOfLot = std::function<std::vector<RootJob>(u64 lot, const Stop& stop)>;

    // The first lot starts with the opening's jobs. It has a row, however soon it is stopped.
    RootWorker(Device& device, const RootPlan& plan, RootSearch& search, JobsOfLot jobsOf,
               JobsOfLot opening = {});

    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) override;

    // Takes some jobs off the front unless it is stopped, and appends the rows that the board kept.
    void searchSome(std::span<const RootJob>& jobs, std::vector<Site>& rows, const Stop& stop);

private:
    void trySomeSeeds(RootJob job, std::vector<Site>& rows) const;
    // Returns how many it has searched.
    u64 searchAll(std::span<const RootJob> jobs, std::vector<Site>& rows, const Stop& stop,
                  const std::function<void(double share)>& onWork);
    u32 cutoffFor(std::span<const RootJob> jobs) const;
    void scout(std::span<const RootJob> jobs, std::vector<Site>& rows, const Stop& stop);
    SeedBatch nextBatch(std::span<const RootJob> jobs, std::vector<Site>& rows, const Stop& stop);
    u64 lastTiedSeedFor(const SeedBatch& batch) const;
    void keep(const SeedBatch& batch, SeedResult& result, std::vector<Site>& rows,
              const Stop& stop);

    const RootPlan& plan_;
    RootSearch& search_;
    JobsOfLot jobsOf_;
    JobsOfLot opening_;
    std::unique_ptr<BestSeedFinder> finder_;
    SelfCheck check_;
    BatchSize batch_;
    bool needsScout_;
    bool mayDescend_;
};

// For a score that no seed can have.
std::unique_ptr<Worker> idleWorker(const RootPlan& plan);

// Of a CPU core, roughly.
double secondsPerRoot(const RootSearch& search);

}  // namespace slime
