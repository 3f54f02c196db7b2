#include "tasks/hunt/hunt_task.h"

#include "platform/process.h"
#include "search/best_seeds/heat.h"
#include "tasks/hunt/funnel.h"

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
    search_.onNewBest = [this, &observer](const Site& site) {
        if (sinceStart_.ms() < 2000) return;
        observer.say("After {}: {} {} in seed {}, at chunk {},{}.",
                     duration(sinceStart_.ms() / 1000), withCommas(site.score), query_.rules.unit(),
                     site.seed, site.at.x, site.at.z);
    };
}

void HuntTask::rankCoordinates() {
    const Region* region = query_.where.region();
    if (region == nullptr || !xs_.empty()) return;
    ThreadPool pool(firstDevice().info().isGpu() ? usableCores()
                                                 : firstDevice().info().worthInCores);
    xs_ = byFallingHeat(Along::x, region->northWest().x, u32(region->width()), search_.rule, pool);
    zs_ = byFallingHeat(Along::z, region->northWest().z, u32(region->height()), search_.rule, pool);
}

std::vector<Position> HuntTask::sitesOf(u64 lot) const {
    const auto [columns, rows] = lots_.at(lot);
    const Region* region = query_.where.region();
    if (region == nullptr) {
        const auto some =
            std::span(*query_.where.positions()).subspan(columns.first, columns.count);
        return {some.begin(), some.end()};
    }
    std::vector<Position> sites;
    for (const i32 z : std::span(zs_).subspan(rows.first, rows.count))
        for (const i32 x : std::span(xs_).subspan(columns.first, columns.count))
            if (region->outline().contains({x, z})) sites.push_back({x, z});
    return sites;
}

std::unique_ptr<Worker> HuntTask::worker(Device& device) {
    rankCoordinates();
    const auto funnel = std::make_shared<Funnel>(device, cells_, search_.rule);
    return std::make_unique<RootWorker>(
        device, plan_, search_,
        [this, funnel](u64 lot, const Stop& stop) { return funnel->jobsAt(sitesOf(lot), stop); });
}

double HuntTask::forecastSeconds() {
    constexpr double kRootsThatALotIsWorth = 5000;
    return double(plan_.positions) * kRootsThatALotIsWorth * secondsPerRoot(search_) /
           firstDevice().info().worthInCores / deviceCount();
}

std::string HuntTask::describe(const Tally& done, bool /*isWhole*/) const {
    if (done.jobs == 0)
        return "Reached no seed yet (a longer --time-limit would) among " + describeSites();
    return fmt::format("Hunted through {}, with {} seeds, among {}",
                       counted(done.positions, "lot", "lots"),
                       roughly(double(done.jobs) * kMiddleCount * kTopCount), describeSites());
}

}  // namespace slime
