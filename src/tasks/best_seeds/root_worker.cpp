#include "tasks/best_seeds/root_worker.h"

#include <utility>

namespace slime {
namespace {

// Each is its root's only seed with every cell slime. The second has a chunk that gains.
bool findsKnownSeeds(Device& device, const Kernel* kernel) {
    const auto finds = [&](const char* mask, Site known) {
        const auto tables = ScoreTables::of(FarmRules{ScoreBy::chunks, mask, 0, {}}.score());
        const RootJob job{known.at, rootOf(u64(known.seed))};
        const SeedResult result =
            device.bestSeedFinder(*tables, SlimeRule())->run({{&job, 1}, known.score, kernel});
        return std::ranges::count(result.seeds, ScoredSeed{0, known.score, u64(known.seed)}) != 0;
    };
    return finds("5x5", {10358701894766, {51071, 419126}, 25}) &&
           finds("4x4", {3687506743285, {1210172, -401011}, 16});
}

}  // namespace

RootSearch::RootSearch(const FarmRules& rules, const Kernel* forced)
    : tables(ScoreTables::of(rules.score())), rule(rules.rule), kernel(forced), board(rules) {
    const size_t cells = siteCellsOf(*tables).size();
    highestScore = u32(cells) * tables->weight;
    if (kernel == nullptr) kernel = seedKernelFor(cells);
    if (!takesCells(*kernel, cells))
        fail("the kernel {} takes masks of up to {} chunks", kernel->name, kSmallFrameCells);
}

double secondsPerRoot(const RootSearch& search) {
    return double(siteCellsOf(*search.tables).size() + 50) *
           (search.kernel->method == Method::walk ? 4e-6 : 2e-4);
}

RootWorker::RootWorker(Device& device, const RootPlan& plan, RootSearch& search, JobsOfLot jobsOf)
    : plan_(plan),
      search_(search),
      jobsOf_(std::move(jobsOf)),
      finder_(device.bestSeedFinder(*search.tables, search.rule)),
      check_(device, [&device, &search] { return findsKnownSeeds(device, search.kernel); }),
      batch_(device.info(), 1),
      mayDescend_(plan.rules.ranking.top != 0) {}

bool RootWorker::run(std::span<const u32> units, Outbox& outbox, Stop& stop) {
    const Stopwatch watch;
    const Span lots = plan_.lotsOf(units.front());
    Tally tally;
    std::vector<Site> rows;
    for (; tally.positions < lots.count && !stop; ++tally.positions) {
        const std::vector<RootJob> jobs = jobsOf_(lots.first + tally.positions, stop);
        std::span<const RootJob> left = jobs;
        while (!left.empty() && !stop) searchSome(left, rows);
        tally.jobs += jobs.size() - left.size();
        if (stop) break;
    }
    std::erase_if(
        rows, [cutoff = search_.board.cutoff()](const Site& row) { return row.score < cutoff; });
    tally.matches = rows.size();
    tally.microseconds = u64(1000 * watch.ms());
    const bool isWhole = tally.positions == lots.count;
    const size_t bytes = rows.size() * sizeof(Site);
    outbox.post(double(tally.positions), bytes,
                [rows = std::move(rows), tally, isWhole, unit = units.front()](UnitSink& sink) {
                    for (const Site& row : rows) addSiteRow(sink, row);
                    isWhole ? sink.endUnit(unit, tally) : sink.cutShort(tally);
                });
    return isWhole;
}

// When too many seeds first pass the cutoff, it comes down from above until the board has a better
// one. Later, the seeds that did come back raise it.
void RootWorker::searchSome(std::span<const RootJob>& jobs, std::vector<Site>& rows) {
    check_.runIfDue();
    SeedBoard& board = search_.board;
    const auto count = size_t(std::clamp<double>(batch_.work, 1, double(jobs.size())));
    SeedBatch batch{jobs.first(count), board.cutoff(), search_.kernel, u64{1} << 15};
    for (bool isDone = false; !isDone;) {
        const Stopwatch watch;
        SeedResult result = finder_->run(batch);
        search_.searchMs += watch.ms();
        // So the cutoff rises before most of them are looked at.
        std::ranges::sort(result.seeds, {}, [](const ScoredSeed& found) {
            return std::pair(~found.score, found.seed);
        });
        std::vector<Site> kept;
        for (const auto& [job, score, seed] : result.seeds) {
            const Site site{i64(seed), batch.jobs[job].site, score};
            if (!board.keeps(site)) continue;
            kept.push_back(site);
            if (board.isNewBest(site)) search_.onNewBest(site);
        }
        if (!result.overBudget && batch.least <= board.cutoff()) {
            rows.insert(rows.end(), kept.begin(), kept.end());
            batch_.learn(double(count), watch.ms() / 1000);
            isDone = true;
        } else if (!result.overBudget) {
            batch.least -= std::max(batch.least / 32, 1U);
        } else if (std::exchange(mayDescend_, false)) {
            const u32 guess = board.cutoff() > batch.least ? 2 * board.cutoff() : ~0U;
            batch.least = std::min(guess, search_.highestScore);
        } else if (board.cutoff() <= batch.least + batch.least / 256) {
            if (batch.budget >= kMaxHeldSites) SeedBoard::failOverLimit();
            batch.budget = std::min(4 * batch.budget, kMaxHeldSites);
        }
        batch.least = std::max(batch.least, board.cutoff());
    }
    jobs = jobs.subspan(count);
}

}  // namespace slime
