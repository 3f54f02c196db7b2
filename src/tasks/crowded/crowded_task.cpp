#include "tasks/crowded/crowded_task.h"

#include "tasks/common/self_check.h"
#include "tasks/crowded/free_ground.h"
#include "tasks/farm/band_searcher.h"
#include "tasks/farm/known_farms.h"
#include "tasks/farm/spacing.h"

namespace slime {
namespace {

// Of one world.
u64 mostRows(const FarmQuery& query) {
    const Ranking& ranking = query.rules.ranking;
    if (ranking.onePer == OnePer::world) return 1;
    u64 room = query.where.size();
    if (const Region* region = query.where.region())
        room = divideRoundingUp(region->width(), ranking.apart) *
               divideRoundingUp(region->height(), ranking.apart);
    return ranking.top == 0 ? room : std::min(room, ranking.top);
}

class WorldSearch {
public:
    using OnWork = std::function<void(double sites)>;

    WorldSearch(FarmEngine& engine, const FarmQuery& query)
        : engine_(engine), query_(query), odds_(engine.tables), mostRows_(mostRows(query)) {}

    // Best first. Once `stop` is set, the last ones are only the best so far.
    std::vector<Site> rowsOf(u64 seed, const Stop& stop, const OnWork& onWork) const {
        const Ranking& asked = query_.rules.ranking;
        // As many as take the time of starting on a rectangle.
        const u64 mostListed = engine_.info.isGpu() ? 1024 : 32;
        std::vector<Site> rows;
        std::vector<Position> taken;
        Spacing spacing(asked.apart);
        for (i32 passes = 0;; ++passes) {
            const std::vector<Where> ground =
                freeGround(query_.where, taken, asked.apart, mostListed);
            const Ranking pass = passOver(ground, mostRows_ - rows.size(), std::pow(4, passes));
            const std::vector<Site> best = bestOn(ground, seed, pass, stop, onWork);
            for (const Site& site : best) {
                if (!spacing.takeIfFree(0, site.at)) continue;
                rows.push_back(site);
                taken.push_back(site.at);
                if (rows.size() == mostRows_) return rows;
            }
            if (stop || (best.size() < pass.top && pass.leastScore == asked.leastScore))
                return rows;
        }
    }

private:
    // Its least score is a guess, which only saves time: one that is too high costs another pass.
    Ranking passOver(std::span<const Where> ground, u64 rowsLeft, double boldness) const {
        constexpr u64 kSitesForRow = 64;
        constexpr u64 kMostInPass = 1 << 20;
        double sites = 1;
        for (const Where& piece : ground) sites += double(piece.size());
        Ranking pass = query_.rules.ranking;
        pass.apart = 0;
        pass.onePer = OnePer::none;
        const u64 wanted = std::min(kSitesForRow * (rowsLeft + 8), kMostInPass);
        pass.top = rowsLeft == 1 ? 1 : wanted;
        const double share = boldness * double(wanted) / 2 / sites;
        if (share < 1) pass.leastScore = std::max(pass.leastScore, odds_.scoreReachedBy(share));
        return pass;
    }

    std::vector<Site> bestOn(std::span<const Where> ground, u64 seed, const Ranking& pass,
                             const Stop& stop, const OnWork& onWork) const {
        Leaderboard board(pass);
        for (const Where& piece : ground) {
            const bool takesKernel = piece.region() != nullptr || query_.where.region() == nullptr;
            FarmQuery part{{seed}, piece, query_.rules, takesKernel ? query_.kernel : nullptr};
            part.rules.ranking = pass;
            if (!BandSearcher(engine_, part, board)
                     .search({0, Bands(piece).count()}, stop, onWork,
                             [](const SearchedBands& /*searched*/) {}))
                break;
        }
        return board.listed();
    }

    FarmEngine& engine_;
    const FarmQuery& query_;
    ScoreOdds odds_;
    u64 mostRows_;
};

class CrowdedWorker final : public Worker {
public:
    CrowdedWorker(Device& device, const FarmQuery& query, const ScoreTables& tables,
                  const FarmPlan& plan, FarmTotals& totals)
        : query_(query),
          plan_(plan),
          totals_(totals),
          engine_(device, query.rules, tables),
          check_(device, [&] { return findsKnownFarms(device, kernelNamed("patch-farm")); }) {}

    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) override {
        const Stopwatch watch;
        const Span worlds = plan_.stripsOf(units.front(), units.front());
        const WorldSearch search(engine_, query_);
        std::vector<Site> rows;
        Tally tally;
        for (const u64 seed : std::span(query_.seeds).subspan(worlds.first, worlds.count)) {
            // The first pass is most of the work.
            auto unreported = double(query_.where.size());
            const auto onWork = [&](double sites) {
                check_.runIfDue();
                sites = std::min(sites, unreported);
                unreported -= sites;
                if (sites != 0) outbox.post(sites, 0, [](UnitSink& /*sink*/) {});
            };
            std::ranges::copy(search.rowsOf(seed, stop, onWork), std::back_inserter(rows));
            if (stop) break;
            tally.positions += query_.where.size();
        }
        totals_.searchMs += watch.ms();
        tally.microseconds = u64(1000 * watch.ms());
        return postSites(outbox, units.front(), std::move(rows), tally,
                         tally.positions == worlds.count * query_.where.size());
    }

private:
    const FarmQuery& query_;
    const FarmPlan& plan_;
    FarmTotals& totals_;
    FarmEngine engine_;
    SelfCheck check_;
};

// Run directories depend on these figures.
StripLayout layoutByWorld(const FarmQuery& query) {
    const double secondsPerSite = query.where.region() != nullptr ? 1e-8 : 2e-6;
    return StripLayout::of(query.seeds.size(), 1,
                           1e-4 + secondsPerSite * double(query.where.size()),
                           query.seeds.size() * query.where.size());
}

}  // namespace

// Run directories depend on these figures.
bool isCrowded(const FarmQuery& query) {
    constexpr double kQuicklyCompared = 1e5;
    constexpr double kQuicklySearched = 5e9;
    const Ranking& ranking = query.rules.ranking;
    if (ranking.onePer == OnePer::world) return true;
    if (ranking.apart <= 1 || query.sites() <= kQuicklyCompared) return false;
    if (ranking.top == 0)
        return query.sites() * ScoreOdds(*ScoreTables::of(query.rules.score()))
                                   .shareReaching(ranking.leastScore) >
               kMaxHeldSites / 4.0;
    // Each world has room for one, however small it is.
    const auto along = [&](u64 length) {
        return std::max(double(length) / ranking.witnessGap(), 1.0);
    };
    const Region* region = query.where.region();
    if (region == nullptr)
        return query.sites() > kMaxHeldSites / 4.0 && ranking.top > query.seeds.size();
    // Passes are quicker for a long list, but a world that takes long should keep its many units.
    const double witnessSites = double(ranking.top) * ranking.witnessGap() * ranking.witnessGap();
    const double roomForWitness =
        witnessSites > kQuicklyCompared && double(region->size()) < kQuicklySearched ? 64 : 8;
    return ranking.top > query.seeds.size() &&
           roomForWitness * double(ranking.top) >
               along(region->width()) * along(region->height()) * double(query.seeds.size());
}

CrowdedTask::CrowdedTask(Devices devices, const FarmQuery& query, std::string where)
    : FarmTask(std::move(devices), query, std::move(where), layoutByWorld(query)) {}

std::unique_ptr<Worker> CrowdedTask::worker(Device& device) {
    if (isOutOfReach()) return FarmTask::worker(device);
    return std::make_unique<CrowdedWorker>(device, query_, *tables_, plan_, totals_);
}

void CrowdedTask::refuseIfTooLong() const {
    const double rows = std::min(double(mostRows(query_)) * double(query_.seeds.size()),
                                 sitesReaching(query_.rules.ranking.leastScore));
    if (query_.rules.ranking.top == 0 && rows > kMaxHeldSites)
        fail(
            "up to {} rows are expected, and at most {} are listed: add --top N, or take a higher "
            "--at-least",
            roughly(rows), withCommas(kMaxHeldSites));
}

bool CrowdedTask::mayTakeLong() const {
    constexpr double kSecondsPerRow = 3e-4;
    return FarmTask::mayTakeLong() ||
           double(mostRows(query_)) * double(query_.seeds.size()) * kSecondsPerRow > 10;
}

// Some whole worlds, or a part of one that is as crowded.
double CrowdedTask::forecastSeconds() {
    constexpr double kSampleMs = 300;
    if (isOutOfReach()) return 0;
    FarmQuery sample = query_;
    const double mostSites = 1e6 * firstDevice().info().worthInCores;
    const Region* region = query_.where.region();
    if (region != nullptr && double(region->size()) > mostSites) {
        sample.where = Where(Region::around(region->at(region->size() / 2),
                                            u32(std::sqrt(mostSites) / 2), Shape::square));
        const double share = double(sample.where.size()) / double(region->size());
        const double rows = double(mostRows(query_)) * share;
        if (rows < 1) return FarmTask::forecastSeconds();
        sample.rules.ranking.top = u64(rows);
        sample.rules.area.reset();
    }
    FarmEngine engine(firstDevice(), sample.rules, *tables_);
    const WorldSearch search(engine, sample);
    const Stopwatch watch;
    size_t worlds = 0;
    for (; worlds < sample.seeds.size() && watch.ms() < kSampleMs; ++worlds)
        search.rowsOf(sample.seeds[worlds], Stop(), [](double /*sites*/) {});
    return watch.ms() / 1000 * query_.sites() / (double(worlds) * double(sample.where.size())) /
           std::min(deviceCount(), double(query_.seeds.size()));
}

}  // namespace slime
