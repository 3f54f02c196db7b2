#include "tasks/best_seeds/best_seeds_task.h"

#include <utility>

namespace slime {

BestSeedsTask::BestSeedsTask(Devices devices, FarmQuery query, std::string where)
    : ProofTask(std::move(devices), std::move(query), std::move(where)),
      plan_(query_.where.size() * kLotsAtSite, query_.rules),
      richRoots_(mainCellsOf(*search_.tables), search_.rule) {
    plan_.listingThreads = hostThreads();
}

std::unique_ptr<Worker> BestSeedsTask::worker(Device& device) {
    if (isOutOfReach()) return idleWorker(plan_);
    auto jobsOf = [this, sorted = std::optional<Position>(), roots = std::vector<u32>()](
                      u64 lot, const Stop& /*stop*/) mutable {
        const u64 sites = query_.where.size();
        const u64 later = lot - sites;
        const Position site = query_.where.at(lot < sites ? lot : later / (kLotsAtSite - 1));
        if (std::exchange(sorted, site) != site) roots = richRoots_.at(site);
        const u64 first = lot < sites ? 0 : (1 + later % (kLotsAtSite - 1)) * kLotRoots;
        std::vector<RootJob> jobs(kLotRoots);
        for (u32 i = 0; i < kLotRoots; ++i) jobs[i] = {site, roots[first + i]};
        return jobs;
    };
    return std::make_unique<RootWorker>(device, plan_, search_, std::move(jobsOf));
}

std::string BestSeedsTask::describePart(u64 lots) const {
    return fmt::format("searched {}% of the seeds, the most promising first,",
                       100 * lots / plan_.positions);
}

// Some rich roots set a cutoff, and ordinary ones are timed at the one that a whole lot would set.
double BestSeedsTask::forecastSeconds() {
    if (isOutOfReach()) return 0;
    const Position site = query_.where.at(0);
    const std::vector<u32> roots = richRoots_.at(site);
    std::vector<RootJob> jobs(sampledJobCount());
    for (size_t i = 0; i < jobs.size(); ++i)
        jobs[i] = {site, roots[(2 * i + 1) * kHalfOfRoots / jobs.size()]};
    return forecastFrom(jobs, expectedCutoff(plan_, site, roots, 1));
}

}  // namespace slime
