#include "tasks/farm/band_searcher.h"

#include "core/stopwatch.h"
#include "tasks/common/strip_plan.h"
#include "tasks/farm/score_odds.h"

namespace slime {

double secondsPerSite(const Kernel& kernel, const ScoreTables& tables) {
    if (kernel.method == Method::plain) return 1e-7 * tables.site.count;
    return kernel.method == Method::squareCounts ? 6e-11 : 3e-10 + 2e-11 * tables.square.count;
}

BandSearcher::BandSearcher(FarmEngine& engine, const FarmQuery& query, Leaderboard& board)
    : engine_(engine),
      query_(query),
      tables_(engine.tables),
      board_(board),
      bands_(query.where),
      batch_(engine.info, 0.005 / secondsPerSite(*kernelNow(), tables_)) {}

u64 BandSearcher::stripsWanted() const {
    constexpr double kMost = 1 << 20;
    return u64(
        std::clamp(batch_.work * double(bands_.count()) / double(query_.where.size()), 1.0, kMost));
}

const Kernel* farmKernelFor(const FarmQuery& query, const ScoreTables& tables, u32 cutoff,
                            Hardware hardware) {
    if (query.kernel != nullptr) return query.kernel;
    if (query.where.region() == nullptr) return kernelNamed("plain-farm");
    if (query.rules.rule.isBedrock()) return kernelNamed("patch-farm");
    return farmKernelFor(tables, query.where.region()->outline(), tables.stepsFor(cutoff),
                         hardware);
}

// Witnesses need not be the best sites, so it looks for them among the few above a guessed score.
void BandSearcher::scout(const Stop& stop) {
    constexpr double kFewSites = 1e5;
    Ranking ranking = query_.rules.ranking;
    const double sitesPerWitness = double(ranking.witnessGap()) * ranking.witnessGap();
    if (double(ranking.top) * sitesPerWitness < kFewSites) return;
    for (const double sitesAbove : {4, 16, 64}) {
        ranking.leastScore = ScoreOdds(tables_).scoreReachedBy(sitesAbove / sitesPerWitness);
        if (ranking.leastScore <= query_.rules.ranking.leastScore || board_.last()) return;
        Leaderboard scouted(ranking);
        Stop enough;
        const auto onWork = [&](double /*sites*/) {
            if (const std::optional<Site> last = scouted.last()) board_.adoptLast(*last);
            if (stop || board_.last()) enough.request(Stop::Cause::limit);
        };
        if (!BandSearcher(engine_, query_, scouted)
                 .search({0, query_.seeds.size() * bands_.count()}, enough, onWork,
                         [](const SearchedBands& /*searched*/) {}))
            return;
    }
}

bool BandSearcher::search(Span strips, const Stop& stop, const std::function<void(double)>& onWork,
                          const std::function<void(SearchedBands)>& take) {
    const u64 perWorld = bands_.count();
    while (strips.count != 0) {
        const u64 count = stripsInBatch(strips, stripsWanted(), perWorld);
        const u64 firstBand = strips.first % perWorld;
        const u64 bandCount = std::min(count, perWorld);
        FarmBatch batch = bands_.batchOf(firstBand, bandCount);
        batch.seeds = std::span(query_.seeds)
                          .subspan(strips.first / perWorld, divideRoundingUp(count, perWorld));
        const double sitesPerColumn =
            double(batch.seeds.size()) *
            double(bands_.sitesBefore(firstBand + bandCount) - bands_.sitesBefore(firstBand)) /
            batch.area.columns;

        // A band that is too long for one batch is taken some columns at a time.
        SearchedBands searched{{strips.first, count}, {}, 0};
        ScanArea& area = batch.area;
        for (const u32 end = area.columns; area.firstColumn < end;
             area.firstColumn += area.columns) {
            const bool isWhole = count > 1 || !batch.list.empty();
            area.columns =
                u32(std::min<double>(end - area.firstColumn,
                                     isWhole ? end : std::max(batch_.work / sitesPerColumn, 64.0)));
            const Stopwatch watch;
            if (stop || !runBatch(batch, searched, stop)) {
                searched.isCutShort = true;
                return take(std::move(searched)), false;
            }
            searched.ms += watch.ms();
            const double sites = sitesPerColumn * area.columns;
            batch_.learn(sites, watch.ms() / 1000);
            onWork(sites);
        }
        std::ranges::sort(searched.sites, {}, [](const FoundSite& found) {
            return std::tuple(found.strip, found.site.at.x, found.site.at.z);
        });
        take(std::move(searched));
        strips = {strips.first + count, strips.count - count};
    }
    return true;
}

u64 BandSearcher::stripOf(const FarmBatch& batch, Spot spot, u64 firstStrip) const {
    const u64 firstBand = firstStrip % bands_.count();
    const u64 band =
        batch.list.empty() ? spot.row / kSweepRows : firstBand + spot.column / Bands::kListed;
    return firstStrip - firstBand + spot.world * bands_.count() + band;
}

// The best go first, in waves that grow, so that the cutoff rises before most of them are placed.
// It leaves in `found` those that a stop has kept it from.
std::vector<FoundSite> BandSearcher::place(const FarmBatch& batch, std::vector<ScoredSpot>& found,
                                           u64 firstStrip, const Stop& stop) {
    constexpr size_t kSmallestWave = 64;
    constexpr size_t kLargestWave = 256;
    std::ranges::sort(found, {},
                      [](const ScoredSpot& each) { return std::pair(~each.score, each.spot); });
    found.erase(std::ranges::unique(found).begin(), found.end());
    const bool rises = query_.rules.ranking.top != 0;
    const Scan scan = batch.viewWith(tables_, query_.rules.rule).scan;
    const auto boundOf = [&](const ScoredSpot& each) {
        return Site{i64(batch.seeds[each.spot.world]), scan.positionAt(each.spot),
                    each.score * tables_.scale};
    };
    std::vector<FoundSite> sites;
    size_t done = 0;
    for (size_t sorted = 0; done == 0 || !engine_.recounter.changesSites() || !stop;) {
        const u32 least = board_.cutoff().score;
        while (found.size() > done && boundOf(found.back()).score < least) found.pop_back();
        const auto wave = std::span(found).subspan(done).first(
            std::min(found.size() - done, std::clamp(done, kSmallestWave, kLargestWave)));
        if (wave.empty()) break;
        std::vector<std::optional<Site>> placed(wave.size());
        engine_.pool.forEach(wave.size(), 4, [&](u64 begin, u64 end, u32 /*thread*/) {
            for (u64 i = begin; i < end; ++i)
                placed[i] = engine_.recounter.placed(boundOf(wave[i]));
        });
        for (size_t i = 0; const std::optional<Site>& site : placed) {
            const Spot spot = wave[i++].spot;
            if (!site || site->score < least) continue;
            sites.push_back({*site, stripOf(batch, spot, firstStrip)});
            if (rises) board_.add(*site);
        }
        done += wave.size();
        if (!rises || done < 2 * sorted) continue;
        board_.tighten();
        sorted = done;
    }
    if (rises) board_.tighten();
    found.erase(found.begin(), found.begin() + i64(done));
    return sites;
}

// Placing a site can cost as much as searching a million. So until the board has a cutoff, a batch
// tries one that only so many of its sites should reach, and is done if the board's then passes it.
Cutoff BandSearcher::cutoffToTry(const FarmBatch& batch, double sitesForRow) const {
    const Cutoff known = board_.cutoff();
    const u64 top = query_.rules.ranking.top;
    if (top == 0 || board_.last() || !engine_.recounter.changesSites()) return known;
    const double share = sitesForRow * double(top) /
                         double(batch.viewWith(tables_, query_.rules.rule).scan.spotCount());
    return {std::max(known.score, share < 0.25 ? ScoreOdds(tables_).scoreReachedBy(share) : 0)};
}

// A batch that passes its budget has still raised the cutoff, and is run again.
bool BandSearcher::runBatch(FarmBatch batch, SearchedBands& searched, const Stop& stop) {
    constexpr u64 kLeastBudget = 1 << 13;
    batch.budget =
        query_.rules.ranking.top != 0 ? kLeastBudget + 4 * board_.tighten() : kMaxHeldSites;
    for (u64 sitesForRow = 64;; sitesForRow *= 4) {
        const Cutoff tried = cutoffToTry(batch, double(sitesForRow));
        batch.cutoff = tables_.isWholeSteps(tried.score) ? tried : Cutoff{tried.score};
        batch.cutoff.score = tables_.stepsFor(tried.score);
        batch.kernel = farmKernelFor(query_, tables_, tried.score, engine_.info.hardware);
        FarmResult result = engine_.finder->run(batch);
        if (result.overBudget && batch.budget >= kMaxHeldSites) Leaderboard::failOverLimit();
        if (result.overBudget) batch.budget *= 2;
        const std::vector<FoundSite> sites =
            place(batch, result.sites, searched.strips.first, stop);
        const bool isWhole = !result.overBudget && tried.score <= board_.cutoff().score;
        if (!isWhole && result.sites.empty()) continue;
        std::ranges::copy_if(sites, std::back_inserter(searched.sites),
                             [&](const FoundSite& found) { return board_.admits(found.site); });
        return result.sites.empty();
    }
}

}  // namespace slime
