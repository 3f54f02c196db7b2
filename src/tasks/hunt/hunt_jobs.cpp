#include "tasks/hunt/hunt_jobs.h"

#include "search/best_seeds/heat.h"
#include "search/best_seeds/rich_roots.h"
#include "tasks/farm/spacing.h"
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

HuntJobs::HuntJobs(FarmQuery query, const ScoreTables& tables, u32 threads)
    : query_(std::move(query)),
      cells_(mainCellsOf(tables)),
      lots_(lotsOf(query_.where)),
      threads_(threads) {
    if (cells_.size() > kSmallFrameCells)
        fail("--hunt takes masks of up to {} chunks", kSmallFrameCells);
}

RootWorker::JobsOfLot HuntJobs::lotsOn(Device& device) {
    const auto funnel = std::make_shared<Funnel>(device, cells_, query_.rules.rule);
    return [this, funnel](u64 lot, const Stop& stop) {
        rankCoordinates(stop);
        return stop ? std::vector<RootJob>() : funnel->jobsAt(sitesOf(lots_.at(lot)), stop);
    };
}

RootWorker::JobsOfLot HuntJobs::opening() {
    return [this](u64 /*lot*/, const Stop& stop) {
        rankCoordinates(stop);
        return openingJobs(stop);
    };
}

void HuntJobs::rankCoordinates(const Stop& stop) {
    const Region* region = query_.where.region();
    if (region == nullptr) return;
    std::call_once(isRanked_, [&] {
        ThreadPool pool(threads_);
        const auto [west, north] = region->northWest();
        xs_ = byFallingHeat(Along::x, west, u32(region->width()), query_.rules.rule, pool, stop);
        zs_ = byFallingHeat(Along::z, north, u32(region->height()), query_.rules.rule, pool, stop);
    });
}

std::vector<Position> HuntJobs::sitesOf(Lot lot) const {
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
std::vector<RootJob> HuntJobs::openingJobs(const Stop& stop) const {
    constexpr u64 kHottest = 128;
    constexpr size_t kMostSites = 32;
    constexpr size_t kRootsAtSite = 8;
    const bool isList = query_.where.region() == nullptr;
    std::vector<Position> sites =
        sitesOf({{0, std::min<u64>(kHottest, isList ? query_.where.size() : xs_.size())},
                 {0, std::min<u64>(kHottest, zs_.size())}});
    if (sites.empty()) sites.push_back(query_.where.at(query_.where.size() / 2));
    const RichRoots richRoots(cells_, query_.rules.rule);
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

}  // namespace slime
