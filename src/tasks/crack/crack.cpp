#include "tasks/crack/crack.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/repeats.h"
#include "io/journal/manifest.h"
#include "io/text/messages.h"
#include "run/direct_sink.h"
#include "tasks/crack/chunk_judge.h"
#include "tasks/solve/batch_solver.h"
#include "tasks/solve/known_solves.h"

namespace slime {
namespace {

// Any subset is a sound filter, and more cells than these would not make it a better one.
constexpr size_t kMostSlimeCells = 64;
constexpr size_t kMostNotSlimeCells = kMaxCells - kMostSlimeCells;
// Making a solver, and starting its threads or kernels.
constexpr double kSecondsPerPattern = 1e-4;

// Those that may be wrong stay out of the patterns.
std::vector<Cell> certainCells(const ObservedChunks& notSlime) {
    std::vector<Cell> cells;
    for (const auto [x, z] : notSlime.chunks)
        if (notSlime.errors == 0 && cells.size() < kMostNotSlimeCells) cells.push_back({x, z});
    return cells;
}

// A seed with fewer errors than are allowed comes from many subsets.
class DistinctSeeds final : public RowSink {
public:
    explicit DistinctSeeds(Stop& stop) : stop_(stop) {}

    void add(const Row& row) override {
        seeds_.insert(seeds_.end(), row.numbers.begin(), row.numbers.end());
        if (seeds_.size() > distinct_ + std::min(distinct_ + 1024, kMaxCrackedSeeds / 10))
            dropRepeats();
        if (distinct_ > kMaxCrackedSeeds) stop_.request(Stop::Cause::limit);
    }

    std::vector<u64> take() {
        dropRepeats();
        return std::move(seeds_);
    }

private:
    void dropRepeats() {
        std::ranges::sort(seeds_);
        seeds_.erase(std::ranges::unique(seeds_).begin(), seeds_.end());
        distinct_ = seeds_.size();
    }

    Stop& stop_;
    std::vector<u64> seeds_;
    size_t distinct_ = 0;
};

// A unit is a run of the cover's subsets.
class CrackWorker final : public Worker {
public:
    CrackWorker(Device& device, const CrackQuery& query, u64 subsetsPerUnit)
        : device_(device),
          query_(query),
          subsetsPerUnit_(subsetsPerUnit),
          notSlimeCells_(certainCells(query.seen.notSlime)),
          judge_(query.seen),
          check_(device, [this] { return solvesKnownCases(device_, queryFor(0)); }) {}

    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) override {
        const u64 first = units.front() * subsetsPerUnit_;
        const u64 end = std::min(first + subsetsPerUnit_, u64(query_.cover.subsetCount()));
        const auto take = [&](const SolvedBatch& solved) {
            check_.runIfDue();
            outbox.post(
                solved.batch.share(), solved.bytes(),
                [this, hits = solved.result.hits](UnitSink& sink) { keepFits(hits, sink); });
        };
        for (u64 subset = first; subset < end; ++subset) {
            const SolveQuery query = queryFor(subset);
            const Estimate estimate =
                estimateUnrelated(query.pattern().slime().size(), notSlimeCells_.size());
            if (!BatchSolver(device_, query, estimate).solve(query.where, {0, 1}, {}, stop, take))
                return false;
        }
        outbox.post(0, 0, [units](UnitSink& sink) { sink.endUnit(units.front(), {}); });
        return true;
    }

private:
    SolveQuery queryFor(u64 subset) const {
        const std::vector<Position>& chunks = query_.seen.slime.chunks;
        std::vector<Cell> cells;
        for (const u32 i : query_.cover.subset(subset, chunks.size(), kMostSlimeCells))
            cells.push_back({chunks[i].x, chunks[i].z});
        return {.forms = Pattern(cells, notSlimeCells_),
                .where = Where({Position{0, 0}}),
                .pipeline = query_.pipeline,
                .rule = query_.rule};
    }

    void keepFits(std::span<const Hit> hits, RowSink& sink) const {
        std::vector<i64> seeds;
        for (const Hit& hit : hits)
            if (judge_.allows(hit.seed, query_.rule)) seeds.push_back(i64(hit.seed));
        sink.add({"seeds", seeds});
    }

    Device& device_;
    const CrackQuery& query_;
    u64 subsetsPerUnit_;
    std::vector<Cell> notSlimeCells_;
    ChunkJudge judge_;
    SelfCheck check_;
};

}  // namespace

std::optional<CrackPlan> planCrack(const Observations& seen, u64 moreSlimeChunks) {
    const Where origin({Position{0, 0}});
    const size_t notSlimeCells = certainCells(seen.notSlime).size();
    std::array<double, kMaxFilterCells + 1> secondsBySize{};
    for (size_t size = 1; size < secondsBySize.size(); ++size) {
        const Pattern pattern(std::vector<Cell>(size), {});
        secondsBySize[size] =
            kSecondsPerPattern +
            modelledCoreSeconds({pattern, origin}, estimateUnrelated(size, notSlimeCells));
    }
    const auto secondsFor = [&](u64 size) {
        return secondsBySize[std::min<u64>(size, kMaxFilterCells)];
    };

    const u64 chunks = seen.slime.chunks.size() + moreSlimeChunks;
    const u32 errors = seen.slime.errors;
    std::optional<CrackPlan> best;
    for (u32 taken = 1; taken <= kMaxFilterCells; ++taken) {
        for (Cover cover{errors, 1, taken}; cover.blocks <= errors + 1 && cover.groups() <= chunks;
             ++cover.blocks) {
            const double seconds = cover.subsetCount() * cover.meanOver(chunks, secondsFor);
            // Rounding must not trade a cover for a more involved one that is no quicker.
            if (!best || seconds < 0.99 * best->coreSeconds) best = {cover, seconds};
        }
    }
    return best;
}

Cracked crack(Device& device, const CrackQuery& query, Observer& observer, Stop& stop) {
    const auto subsets = u64(query.cover.subsetCount());
    const u64 subsetsPerUnit = divideRoundingUp(subsets, kMaxUnits);
    std::vector<u32> units(divideRoundingUp(subsets, subsetsPerUnit));
    std::iota(units.begin(), units.end(), 0);
    Workers workers;
    workers.push_back(std::make_unique<CrackWorker>(device, query, subsetsPerUnit));
    const auto announce = [&](double seconds) {
        observer.say("This will take about {}. More slime chunks would shorten it.",
                     duration(seconds));
    };
    DistinctSeeds found(stop);
    const Outcome outcome =
        DirectSink(found, false)
            .drive(workers, units, {observer, "crack", double(subsets), "", announce}, stop);
    return {found.take(), outcome.isComplete};
}

std::vector<u64> distinct48BitSeeds(std::span<const u64> candidates) {
    std::vector<u64> lows(candidates.size());
    std::ranges::transform(candidates, lows.begin(), [](u64 seed) { return seed & kSeedMask; });
    dropRepeats(lows);
    return lows;
}

Cracked fitsAmong(std::span<const u64> candidates, const Observations& seen, SlimeRule rule,
                  const Stop& stop) {
    const ChunkJudge judge(seen);
    Cracked fits{{}, false};
    for (size_t i = 0; i < candidates.size(); ++i) {
        if (i % 1024 == 0 && stop) return fits;
        if (judge.allows(candidates[i], rule)) fits.seeds.push_back(candidates[i]);
    }
    fits.isComplete = true;
    return fits;
}

}  // namespace slime
