#include "tasks/best_seeds/best_seeds_task.h"

#include <utility>

namespace slime {
namespace {

constexpr std::string_view kHuntInstead =
    "--hunt looks only at the most promising sites and seeds, and has a good answer in a minute";

}  // namespace

BestSeedsTask::BestSeedsTask(Devices devices, FarmQuery query, std::string where)
    : RootTask(std::move(devices), std::move(query), std::move(where)),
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

double BestSeedsTask::modelledSeconds() const {
    if (isOutOfReach()) return 0;
    return double(query_.where.size()) * kRootCount * secondsPerRoot(search_) /
           firstDevice().info().worthInCores / deviceCount();
}

void BestSeedsTask::refuseIfTooLong() const {
    refuseOverMostSites(fmt::format(". It would take about {} on {}. {}",
                                    duration(modelledSeconds()), deviceName(), kHuntInstead));
}

std::string BestSeedsTask::advice() {
    constexpr double kHour = 3600;
    if (modelledSeconds() < kHour || query_.where.size() > kMostSitesOfAllSeeds) return "";
    return fmt::format("Note: {}.", kHuntInstead);
}

// Some rich roots set a cutoff, and ordinary ones are timed at the one that a whole lot would set.
double BestSeedsTask::forecastSeconds() {
    constexpr double kRiseOfCutoffPerDoubling = 0.006;
    constexpr double kSampleSeconds = 0.6;
    if (isOutOfReach()) return 0;
    const Position site = query_.where.at(0);
    const std::vector<u32> roots = richRoots_.at(site);
    std::vector<RootJob> jobs(kLotRoots);
    for (u32 i = 0; i < kLotRoots; ++i) jobs[i] = {site, roots[i]};
    RootSearch sample(query_.rules, search_.kernel);
    RootWorker worker(firstDevice(), plan_, sample, {});
    std::span<const RootJob> left = jobs;
    std::vector<Site> rows;
    Stop stop;
    stop.setTimeLimit(kSampleSeconds);
    while (!left.empty() && !stop) worker.searchSome(left, rows, stop);
    const double doublings = std::log2(kLotRoots / std::max(double(kLotRoots - left.size()), 1.0));
    const double rise =
        !query_.rules.ranking.hasRisingCutoff() ? 0 : kRiseOfCutoffPerDoubling * doublings;

    jobs.resize(std::min(kLotRoots, 16 * firstDevice().info().worthInCores));
    for (size_t i = 0; i < jobs.size(); ++i)
        jobs[i].root = roots[(2 * i + 1) * kHalfOfRoots / jobs.size()];
    const auto finder = firstDevice().bestSeedFinder(*search_.tables, search_.rule);
    const u32 cutoff = sample.board.cutoffAt(site);
    const Stopwatch watch;
    stop.setTimeLimit(kSampleSeconds);
    if (cutoff != 0)
        search_.find(*finder, {jobs, u32(cutoff * (1 + rise)), search_.kernel, 1 << 15, &stop});
    if (cutoff == 0 || stop) return modelledSeconds();
    return watch.ms() / 1000 / double(jobs.size()) * kRootCount * double(query_.where.size()) /
           deviceCount();
}

std::string BestSeedsTask::describe(const Tally& done, bool isWhole) const {
    if (isWhole) return "Searched every seed at " + describeSites();
    return fmt::format("Not proven: searched {}% of the seeds, the most promising first, at {}",
                       int(100 * double(done.jobs) / double(plan_.positions) / kLotRoots),
                       describeSites());
}

}  // namespace slime
