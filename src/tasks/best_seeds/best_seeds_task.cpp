#include "tasks/best_seeds/best_seeds_task.h"

#include <utility>

namespace slime {
namespace {

constexpr u64 kMostSites = 1'000'000;
constexpr std::string_view kHuntInstead =
    "--hunt looks only at the most promising sites and seeds, and has a good answer in a minute";

}  // namespace

BestSeedsTask::BestSeedsTask(Devices devices, FarmQuery query, std::string where)
    : RootTask(std::move(devices), std::move(query), std::move(where)),
      plan_(query_.where.size() * kLotsAtSite, query_.rules),
      richRoots_(mainCellsOf(*search_.tables), search_.rule) {}

std::unique_ptr<Worker> BestSeedsTask::worker(Device& device) {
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
    return double(query_.where.size()) * kRootCount * secondsPerRoot(search_) /
           firstDevice().info().worthInCores / deviceCount();
}

void BestSeedsTask::refuseIfTooLong() const {
    if (query_.where.size() <= kMostSites) return;
    fail(
        "all seeds at {} sites would take about {} on {}, and at most {} sites are searched so. {}",
        withCommas(query_.where.size()), duration(modelledSeconds()), deviceName(),
        withCommas(kMostSites), kHuntInstead);
}

std::string BestSeedsTask::advice() {
    constexpr double kHour = 3600;
    if (modelledSeconds() < kHour || query_.where.size() > kMostSites) return "";
    return fmt::format("Note: {}.", kHuntInstead);
}

// Some rich roots set a cutoff, and ordinary ones are timed at the one that a whole lot would set.
double BestSeedsTask::forecastSeconds() {
    constexpr double kRiseOfCutoffPerDoubling = 0.006;
    const Position site = query_.where.at(0);
    const std::vector<u32> roots = richRoots_.at(site);
    std::vector<RootJob> jobs(kLotRoots);
    for (u32 i = 0; i < kLotRoots; ++i) jobs[i] = {site, roots[i]};
    RootSearch sample(query_.rules, search_.kernel);
    RootWorker worker(firstDevice(), plan_, sample, {});
    std::span<const RootJob> left = jobs;
    std::vector<Site> rows;
    for (const Stopwatch watch; !left.empty() && watch.ms() < 300;) worker.searchSome(left, rows);
    const double doublings = std::log2(kLotRoots / double(kLotRoots - left.size()));
    const double rise = query_.rules.ranking.top == 0 ? 0 : kRiseOfCutoffPerDoubling * doublings;

    jobs.resize(std::min(kLotRoots, 16 * firstDevice().info().worthInCores));
    for (size_t i = 0; i < jobs.size(); ++i)
        jobs[i].root = roots[(2 * i + 1) * kHalfOfRoots / jobs.size()];
    const auto finder = firstDevice().bestSeedFinder(*search_.tables, search_.rule);
    const Stopwatch watch;
    finder->run({jobs, u32(sample.board.cutoff() * (1 + rise)), search_.kernel, 1 << 15});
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
