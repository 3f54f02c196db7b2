#include "tasks/hunt/hunt_task.h"

#include "search/best_seeds/heat.h"
#include "search/best_seeds/rich_roots.h"
#include "tasks/farm/full_seeds.h"
#include "tasks/farm/spacing.h"
#include "tasks/hunt/funnel.h"
#include "tasks/hunt/hunt_cutoff.h"

namespace slime {
namespace {

// A list is a grid of one row.
HuntLots lotsOf(const Where& where) {
    const Region* region = where.region();
    if (region == nullptr) return {where.size(), 1};
    constexpr u64 kLongestSide = 4'000'001;
    if (std::max(region->width(), region->height()) > kLongestSide)
        fail("--hunt takes a region of up to {} chunks a side, which is more than the world",
             withCommas(kLongestSide));
    return {region->width(), region->height()};
}

}  // namespace

HuntTask::HuntTask(Devices devices, FarmQuery query, std::string where, Observer& observer)
    : RootTask(std::move(devices), std::move(query), std::move(where)),
      cells_(mainCellsOf(*search_.tables)),
      lots_(lotsOf(query_.where)),
      plan_(lots_.count(), query_.rules) {
    if (cells_.size() > kSmallFrameCells)
        fail("--hunt takes masks of up to {} chunks", kSmallFrameCells);
    plan_.listingThreads = hostThreads();
    plan_.unsavedRows = [this] { return search_.board.listed(); };
    search_.leastWanted = [this] { return huntCutoff(query_.rules.ranking, search_.board); };
    search_.onNewBest = [this, &observer](const Site& site) {
        if (sinceStart_.ms() < 2000) return;
        const reference::Standing plain =
            Recounter(query_.rules.withoutBiomes()).require(site).standing;
        observer.say("After {}: {} {} in seed {}, at chunk {},{}.",
                     duration(sinceStart_.ms() / 1000), withCommas(site.score), query_.rules.unit(),
                     firstFullSeedWithoutLoss(Recounter(query_.rules), site.seed, plain), site.at.x,
                     site.at.z);
    };
}

void HuntTask::rankCoordinates(const Stop& stop) {
    const Region* region = query_.where.region();
    if (region == nullptr) return;
    std::call_once(isRanked_, [&] {
        ThreadPool pool(hostThreads());
        const auto [west, north] = region->northWest();
        xs_ = byFallingHeat(Along::x, west, u32(region->width()), search_.rule, pool, stop);
        zs_ = byFallingHeat(Along::z, north, u32(region->height()), search_.rule, pool, stop);
    });
}

std::vector<Position> HuntTask::sitesOf(Lot lot) const {
    const auto [columns, rows] = lot;
    const Region* region = query_.where.region();
    if (region == nullptr) {
        const auto some =
            std::span(*query_.where.positions()).subspan(columns.first, columns.count);
        return {some.begin(), some.end()};
    }
    const std::optional<BlockArea>& area = query_.rules.area;
    std::vector<Position> sites;
    for (const i32 z : std::span(zs_).subspan(rows.first, rows.count))
        for (const i32 x : std::span(xs_).subspan(columns.first, columns.count))
            if (area ? area->touches({x, z}) : region->outline().contains({x, z}))
                sites.push_back({x, z});
    return sites;
}

// A lot takes a CPU some ten seconds. These give rows at once: the richest roots at hot sites that
// are far enough apart to be listed together.
std::vector<RootJob> HuntTask::openingJobs(const Stop& stop) const {
    constexpr u64 kHottest = 128;
    constexpr size_t kMostSites = 32;
    constexpr size_t kRootsAtSite = 8;
    const bool isList = query_.where.region() == nullptr;
    std::vector<Position> sites =
        sitesOf({{0, std::min<u64>(kHottest, isList ? query_.where.size() : xs_.size())},
                 {0, std::min<u64>(kHottest, zs_.size())}});
    if (sites.empty()) sites.push_back(query_.where.at(query_.where.size() / 2));
    const RichRoots richRoots(cells_, search_.rule);
    Spacing spacing(query_.rules.ranking.apart);
    std::vector<RootJob> jobs;
    for (const Position site : sites) {
        if (!spacing.takeIfFree(0, site)) continue;
        const std::vector<u32> roots = richRoots.at(site);
        for (const u32 root : std::span(roots).first(kRootsAtSite)) jobs.push_back({site, root});
        if (stop || jobs.size() == kMostSites * kRootsAtSite) break;
    }
    return jobs;
}

std::unique_ptr<Worker> HuntTask::worker(Device& device) {
    if (isOutOfReach()) return idleWorker(plan_);
    const auto funnel = std::make_shared<Funnel>(device, cells_, search_.rule);
    const auto jobsOf = [this, funnel](u64 lot, const Stop& stop) {
        rankCoordinates(stop);
        return stop ? std::vector<RootJob>() : funnel->jobsAt(sitesOf(lots_.at(lot)), stop);
    };
    const auto opening = [this](u64 /*lot*/, const Stop& stop) {
        rankCoordinates(stop);
        return openingJobs(stop);
    };
    return std::make_unique<RootWorker>(device, plan_, search_, jobsOf, opening);
}

double HuntTask::forecastSeconds() {
    constexpr double kRootsThatALotIsWorth = 5000;
    return double(plan_.positions) * kRootsThatALotIsWorth * secondsPerRoot(search_) /
           firstDevice().info().worthInCores / deviceCount();
}

std::string HuntTask::describe(const Tally& done, bool /*isWhole*/) const {
    if (done.jobs == 0) return "Hunted among " + describeSites();
    return fmt::format("Hunted through {} seeds among {}",
                       roughly(double(done.jobs) * kMiddleCount * kTopCount), describeSites());
}

}  // namespace slime
