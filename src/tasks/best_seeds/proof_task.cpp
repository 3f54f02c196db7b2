#include "tasks/best_seeds/proof_task.h"

namespace slime {
namespace {

constexpr std::string_view kHuntInstead =
    "--hunt looks only at the most promising sites and seeds, and has a good answer in a minute";
constexpr double kSampleSeconds = 0.6;

}  // namespace

double ProofTask::modelledSeconds() const {
    if (isOutOfReach()) return 0;
    return double(query_.where.size()) / sitesForPriceOfOne() * kRootCount *
           secondsPerRoot(search_) / firstDevice().info().worthInCores / deviceCount();
}

void ProofTask::refuseIfTooLong() const {
    refuseOverMostSites(fmt::format(". It would take about {} on {}. {}",
                                    duration(modelledSeconds()), deviceName(), kHuntInstead));
}

std::string ProofTask::advice() {
    constexpr double kHour = 3600;
    if (modelledSeconds() < kHour || query_.where.size() > kMostSitesOfAllSeeds) return "";
    return fmt::format("Note: {}.", kHuntInstead);
}

std::string ProofTask::describe(const Tally& done, bool isWhole) const {
    if (isWhole) return "Searched every seed at " + describeSites();
    return fmt::format("Not proven: {} at {}", describePart(done.positions), describeSites());
}

u32 ProofTask::expectedCutoff(const RootPlan& plan, Position site, std::span<const u32> roots,
                              u64 sites) {
    constexpr double kRisePerDoublingOfRoots = 0.006;
    constexpr double kRisePerDoublingOfSites = 0.01;
    if (!query_.rules.ranking.hasRisingCutoff()) return query_.rules.ranking.leastScore;
    RootSearch sample(query_.rules, search_.kernel);
    RootWorker worker(firstDevice(), plan, sample, {});
    std::vector<RootJob> richest(kLotRoots);
    for (u32 i = 0; i < kLotRoots; ++i) richest[i] = {site, roots[i]};
    std::span<const RootJob> left = richest;
    std::vector<Site> rows;
    Stop stop;
    stop.setTimeLimit(kSampleSeconds);
    while (!left.empty() && !stop) worker.searchSome(left, rows, stop);
    const double searched = std::max(double(richest.size() - left.size()), 1.0);
    const u32 cutoff = sample.board.cutoffAt(site);
    if (cutoff == query_.rules.ranking.leastScore) return cutoff;
    return u32(cutoff * (1 + kRisePerDoublingOfRoots * std::log2(kLotRoots / searched) +
                         kRisePerDoublingOfSites * std::log2(sites)));
}

size_t ProofTask::sampledJobCount() const {
    return std::min(kLotRoots, 16 * firstDevice().info().worthInCores);
}

double ProofTask::forecastFrom(std::span<const RootJob> jobs, u32 cutoff) {
    if (cutoff == 0) return modelledSeconds();
    const auto finder = firstDevice().bestSeedFinder(*search_.tables, search_.rule);
    const Stopwatch watch;
    Stop stop;
    stop.setTimeLimit(kSampleSeconds);
    search_.find(*finder, {jobs, cutoff, search_.kernel, 1 << 15, &stop});
    if (stop) return modelledSeconds();
    double sites = 0;
    for (const RootJob& job : jobs) sites += bitCount(job.members);
    return watch.ms() / 1000 / sites * kRootCount * double(query_.where.size()) / deviceCount();
}

}  // namespace slime
