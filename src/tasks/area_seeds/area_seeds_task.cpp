#include "tasks/area_seeds/area_seeds_task.h"

#include "search/best_seeds/rich_roots.h"
#include "tasks/area_seeds/group_chooser.h"

namespace slime {
namespace {

bool isTooLarge(const Where& where) { return where.size() > kMostSitesOfAllSeeds; }

std::optional<HuntJobs> huntOf(FarmQuery query, const ScoreTables& tables, u32 threads) {
    if (isTooLarge(query.where) || !query.rules.ranking.hasRisingCutoff()) return std::nullopt;
    // A circle of blocks comes as a list, and only a region has heat.
    if (query.rules.area) query.where = Where(query.rules.area->chunks());
    return std::optional<HuntJobs>(std::in_place, std::move(query), tables, threads);
}

// Of an area that is too large, as if its tiles were full.
u64 tileCount(const Where& where, std::span<const SiteTile> tiles) {
    return tiles.empty() ? where.size() / SiteTile().sites.size() : tiles.size();
}

struct BoardSink final : RowSink {
    explicit BoardSink(SeedBoard& filled) : board(filled) {}

    void add(const Row& row) override { board.add(siteIn(row)); }

    SeedBoard& board;
};

}  // namespace

bool gainsByGroups(const FarmQuery& query) {
    const std::vector<SiteCell> cells = siteCellsOf(*ScoreTables::of(query.rules.score()));
    const bool hasGroups =
        takesGroups(*seedKernelFor(cells.size())) && groupCellsOf(cells).size() > cells.size();
    if (!hasGroups || query.rules.ranking.onePer == OnePer::site) return false;
    return isTooLarge(query.where) || 2 * tilesOf(query.where).size() <= query.where.size();
}

AreaSeedsTask::AreaSeedsTask(Devices devices, FarmQuery query, std::string where)
    : ProofTask(std::move(devices), std::move(query), std::move(where)),
      tiles_(isTooLarge(query_.where) ? std::vector<SiteTile>() : tilesOf(query_.where)),
      hunt_(huntOf(query_, *search_.tables, hostThreads())),
      plan_(huntLotCount() + tileCount(query_.where, tiles_) * kLotsAtTile, huntLotCount(),
            query_.rules) {
    plan_.listingThreads = hostThreads();
}

// Run directories depend on these figures.
u32 AreaSeedsTask::huntLotCount() const {
    constexpr u64 kSitesPerLot = 32;
    constexpr u64 kMostLots = 256;
    if (!hunt_) return 0;
    return u32(std::min(
        {divideRoundingUp(query_.where.size(), kSitesPerLot), kMostLots, hunt_->lotCount()}));
}

void AreaSeedsTask::recall(const StoredRun& stored) {
    if (!query_.rules.ranking.hasRisingCutoff()) return;
    BoardSink sink(search_.board);
    for (u32 unit = 0; unit < plan_.units; ++unit) stored.replay(unit, sink);
}

std::unique_ptr<Worker> AreaSeedsTask::worker(Device& device) {
    if (isOutOfReach()) return idleWorker(plan_);
    auto jobsOf = [this, hunted = hunt_ ? hunt_->lotsOn(device) : nullptr,
                   chooser = GroupChooser(search_)](u64 lot, const Stop& stop) mutable {
        if (lot < plan_.huntLots) return hunted(lot, stop);
        lot -= plan_.huntLots;
        const SiteTile& tile = tiles_.at(lot / kLotsAtTile);
        const auto firstRoot = u32(lot % kLotsAtTile * kTileLotRoots);
        std::vector<RootJob> jobs;
        for (const RootJob& group : chooser.groupsOf(tile, search_.board.cutoffAt(tile.northWest)))
            for (u32 i = 0; i < kTileLotRoots; ++i)
                jobs.push_back({group.site, firstRoot + i, group.members});
        return jobs;
    };
    return std::make_unique<RootWorker>(device, plan_, search_, std::move(jobsOf),
                                        hunt_ ? hunt_->opening() : nullptr);
}

double AreaSeedsTask::sitesForPriceOfOne() const {
    constexpr double kInFullTile = 12;
    if (!takesGroups(*search_.kernel)) return 1;
    return std::min(kInFullTile,
                    double(query_.where.size()) / double(tileCount(query_.where, tiles_)));
}

std::string AreaSeedsTask::describePart(u64 lots) const {
    return fmt::format(
        "searched {}% of the seeds",
        100 * (lots - std::min<u64>(lots, plan_.huntLots)) / (plan_.positions - plan_.huntLots));
}

u32 AreaSeedsTask::likelyCutoff() {
    const Position site = query_.where.at(query_.where.size() / 2);
    const u32 recalled = search_.board.cutoffAt(site);
    if (recalled > query_.rules.ranking.leastScore) return recalled;
    const RichRoots richRoots(mainCellsOf(*search_.tables), search_.rule);
    return expectedCutoff(plan_, site, richRoots.at(site), query_.where.size());
}

// The middle tile stands for all.
double AreaSeedsTask::forecastSeconds() {
    if (isOutOfReach() || tiles_.empty()) return modelledSeconds();
    const u32 cutoff = likelyCutoff();
    GroupChooser chooser(search_);
    const std::vector<RootJob>& groups = chooser.groupsOf(tiles_[tiles_.size() / 2], cutoff);
    std::vector<RootJob> jobs(sampledJobCount());
    for (u32 i = 0; i < jobs.size(); ++i) {
        jobs[i] = groups[i % groups.size()];
        jobs[i].root = shuffled(i) % kRootCount;
    }
    return forecastFrom(jobs, cutoff);
}

}  // namespace slime
