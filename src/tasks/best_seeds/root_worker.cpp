#include "tasks/best_seeds/root_worker.h"

#include <utility>

#include "tasks/common/idle_worker.h"

namespace slime {
namespace {

// With so few, the best rows of one job may be far below the best, and have millions of seeds each.
constexpr size_t kFewCells = 100;
constexpr u64 kUsualBudget = 1 << 15;

// Each is its root's only seed with every cell slime. The second has a chunk that gains.
bool findsKnownSeeds(Device& device, const Kernel* kernel) {
    const auto finds = [&](const char* mask, Site known) {
        const auto tables = ScoreTables::of(FarmRules{ScoreBy::chunks, mask, 0, {}}.score());
        RootJob job{known.at, rootOf(u64(known.seed))};
        if (takesGroups(*kernel)) job.members = kWholeSquare;
        const SeedResult result =
            device.bestSeedFinder(*tables, SlimeRule())->run({{&job, 1}, known.score, kernel});
        return std::ranges::count(result.seeds, ScoredSeed{{}, known.score, u64(known.seed)}) != 0;
    };
    return finds("5x5", {10358701894766, {51071, 419126}, 25}) &&
           finds("4x4", {3687506743285, {1210172, -401011}, 16});
}

bool areAtOneSite(std::span<const RootJob> jobs) {
    return std::ranges::all_of(
        jobs, [&](RootJob job) { return job.members == 1 && job.site == jobs.front().site; });
}

}  // namespace

RootSearch::RootSearch(const FarmRules& rules, const Kernel* forced)
    : tables(ScoreTables::of(rules.score())), rule(rules.rule), kernel(forced), board(rules) {
    const size_t cells = siteCellsOf(*tables).size();
    highestScore = tables->highestScore();
    if (kernel == nullptr) kernel = seedKernelFor(cells);
    if (!takesCells(*kernel, cells))
        fail("the kernel {} takes masks of up to {} chunks", kernel->name, kSmallFrameCells);
}

SeedResult RootSearch::find(BestSeedFinder& finder, SeedBatch batch) const {
    if (!tables->isWholeSteps(batch.least)) batch.lastTiedSeed = kSeedMask;
    batch.least = tables->stepsFor(batch.least);
    SeedResult result = finder.run(batch);
    for (ScoredSeed& found : result.seeds) found.score *= tables->scale;
    return result;
}

double secondsPerRoot(const RootSearch& search) {
    return double(siteCellsOf(*search.tables).size() + 50) *
           (search.kernel->method == Method::walk ? 4e-6 : 2e-4);
}

std::unique_ptr<Worker> idleWorker(const RootPlan& plan) {
    return std::make_unique<IdleWorker>(
        [&plan](u32 unit) { return Tally{plan.lotsOf(unit).count}; });
}

RootWorker::RootWorker(Device& device, const RootPlan& plan, RootSearch& search, JobsOfLot jobsOf,
                       JobsOfLot opening)
    : plan_(plan),
      search_(search),
      jobsOf_(std::move(jobsOf)),
      opening_(std::move(opening)),
      finder_(device.bestSeedFinder(*search.tables, search.rule)),
      check_(device, [&device, &search] { return findsKnownSeeds(device, search.kernel); }),
      batch_(device.info(), 1),
      needsScout_(siteCellsOf(*search.tables).size() <= kFewCells),
      mayDescend_(plan.rules.ranking.hasRisingCutoff()) {}

bool RootWorker::run(std::span<const u32> units, Outbox& outbox, Stop& stop) {
    const Stopwatch watch;
    const Span lots = plan_.lotsOf(units.front());
    Tally tally;
    std::vector<Site> rows;
    if (lots.first == 0 && opening_) {
        const std::vector<RootJob> jobs = opening_(0, stop);
        tally.jobs += searchAll(jobs, rows, stop, [](double /*share*/) {});
        if (rows.empty() && !jobs.empty()) trySomeSeeds(jobs.front(), rows);
    }
    const auto onWork = [&](double share) { outbox.post(share, 0, [](UnitSink& /*sink*/) {}); };
    for (; tally.positions < lots.count && !stop; ++tally.positions) {
        tally.jobs += searchAll(jobsOf_(lots.first + tally.positions, stop), rows, stop, onWork);
        if (stop) break;
    }
    std::erase_if(rows,
                  [&](const Site& row) { return row.score < search_.board.cutoffAt(row.at); });
    tally.microseconds = u64(1000 * watch.ms());
    return postSites(outbox, units.front(), std::move(rows), tally, tally.positions == lots.count);
}

void RootWorker::trySomeSeeds(RootJob job, std::vector<Site>& rows) const {
    constexpr u64 kTried = 4096;
    const Recounter recounter(plan_.rules.score(), search_.rule);
    for (u64 middle = 0; middle < kTried; ++middle) {
        const u64 seed = job.root | middle << kRootBits;
        if (const auto row =
                search_.board.kept({i64(seed), job.site, recounter.scoreAt(seed, job.site)}))
            rows.push_back(*row);
    }
}

u64 RootWorker::searchAll(std::span<const RootJob> jobs, std::vector<Site>& rows, const Stop& stop,
                          const std::function<void(double share)>& onWork) {
    std::span<const RootJob> left = jobs;
    while (!left.empty() && !stop) {
        const size_t before = left.size();
        searchSome(left, rows, stop);
        onWork(double(before - left.size()) / double(jobs.size()));
    }
    return jobs.size() - left.size();
}

u32 RootWorker::cutoffFor(std::span<const RootJob> jobs) const {
    u32 least = ~0U;
    for (size_t i = 0; i < jobs.size(); ++i)
        if (i == 0 || jobs[i].site != jobs[i - 1].site)
            least = std::min(least, search_.board.cutoffAt(jobs[i].site));
    return std::max(least, search_.leastWanted());
}

void RootWorker::keep(const SeedBatch& batch, SeedResult& result, std::vector<Site>& rows,
                      const Stop& stop) {
    // So the cutoff rises before most of them are looked at.
    std::ranges::sort(result.seeds, {},
                      [](const ScoredSeed& found) { return std::pair(~found.score, found.seed); });
    for (u64 looked = 0; const auto& [at, score, seed] : result.seeds) {
        if (++looked % 4096 == 0 && stop) return;
        const std::optional<Site> site =
            search_.board.kept({i64(seed), batch.jobs[at.job].siteOf(at.member), score});
        if (!site) continue;
        rows.push_back(*site);
        if (search_.board.isNewBest(*site)) search_.onNewBest(*site);
    }
}

// Lowers the least score step by step, until some of the richest jobs have set a cutoff above it.
void RootWorker::scout(std::span<const RootJob> jobs, std::vector<Site>& rows, const Stop& stop) {
    constexpr size_t kScoutedJobs = 8;
    jobs = jobs.first(std::min(jobs.size(), kScoutedJobs));
    for (u32 least = search_.highestScore; least > cutoffFor(jobs) && !stop;
         least -= std::max(least / 16, 1U)) {
        const SeedBatch batch{jobs, least, search_.kernel, kUsualBudget, &stop};
        SeedResult result = search_.find(*finder_, batch);
        keep(batch, result, rows, stop);
    }
}

SeedBatch RootWorker::nextBatch(std::span<const RootJob> jobs, std::vector<Site>& rows,
                                const Stop& stop) {
    const Ranking& ranking = plan_.rules.ranking;
    const bool isBySite = ranking.onePer == OnePer::site;
    if (needsScout_ && ranking.hasRisingCutoff() &&
        cutoffFor(jobs.first(1)) == ranking.leastScore) {
        scout(isBySite && !areAtOneSite(jobs) ? jobs.first(1) : jobs, rows, stop);
        needsScout_ = isBySite;
    }
    jobs = jobs.first(size_t(std::clamp<double>(batch_.work, 1, double(jobs.size()))));
    const u32 cutoff = cutoffFor(jobs);
    const bool meetsNewSite = isBySite && cutoff == ranking.leastScore;
    mayDescend_ |= meetsNewSite;
    return {meetsNewSite ? jobs.first(1) : jobs, cutoff, search_.kernel, kUsualBudget, &stop};
}

u64 RootWorker::lastTiedSeedFor(const SeedBatch& batch) const {
    return areAtOneSite(batch.jobs)
               ? search_.board.lastSeedWith(batch.least, batch.jobs.front().site)
               : kSeedMask;
}

// When too many seeds first pass the cutoff, it comes down from above until the board has a better
// one. Later, the seeds that did come back raise it, or else the batch is halved.
void RootWorker::searchSome(std::span<const RootJob>& jobs, std::vector<Site>& rows,
                            const Stop& stop) {
    check_.runIfDue();
    SeedBatch batch = nextBatch(jobs, rows, stop);
    while (!stop) {
        batch.lastTiedSeed = lastTiedSeedFor(batch);
        const Stopwatch watch;
        SeedResult result = search_.find(*finder_, batch);
        search_.searchMs += watch.ms();
        keep(batch, result, rows, stop);
        if (stop) return;
        const u32 cutoff = cutoffFor(batch.jobs);
        if (!result.overBudget && batch.least <= cutoff) {
            batch_.learn(double(batch.jobs.size()), watch.ms() / 1000);
            jobs = jobs.subspan(batch.jobs.size());
            return;
        }
        if (!result.overBudget) {
            batch.least -= std::max(batch.least / 32, 1U);
        } else if (std::exchange(mayDescend_, false)) {
            batch.least = std::min(cutoff > batch.least ? 2 * cutoff : ~0U, search_.highestScore);
        } else if (cutoff <= batch.least + batch.least / 256 &&
                   lastTiedSeedFor(batch) > batch.lastTiedSeed / 2) {
            if (batch.budget >= kMaxHeldSites) SeedBoard::failOverLimit();
            if (batch.jobs.size() == 1) batch.budget = std::min(4 * batch.budget, kMaxHeldSites);
            batch.jobs = batch.jobs.first(divideRoundingUp(batch.jobs.size(), 2));
            batch_.work = double(batch.jobs.size());
        }
        batch.least = std::max(batch.least, cutoffFor(batch.jobs));
    }
}

}  // namespace slime
