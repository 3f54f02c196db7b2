#include "tasks/crack/crack.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/text/messages.h"
#include "run/progress.h"
#include "tasks/solve/batch_solver.h"

namespace slime {
namespace {

// Any subset is a sound filter, and more cells than these would not make it a better one.
constexpr size_t kMostSlimeCells = 64;
constexpr size_t kMostNotSlimeCells = kMaxCells - kMostSlimeCells;
// Preparing a back end, and starting its threads or kernels.
constexpr double kSecondsPerPattern = 1e-4;

// Those that may be wrong stay out of the patterns.
std::vector<Cell> certainCells(const ObservedChunks& notSlime) {
    std::vector<Cell> cells;
    for (const auto [x, z] : notSlime.chunks) {
        if (notSlime.errors == 0 && cells.size() < kMostNotSlimeCells) cells.push_back({x, z});
    }
    return cells;
}

Estimate estimateUnrelated(size_t slimeCells, size_t notSlimeCells) {
    return {std::max(std::ldexp(double(kRootCount), -int(slimeCells)), 1.0),
            double(kSeedMask) * std::pow(0.1, slimeCells) * std::pow(0.9, notSlimeCells)};
}

// Tests seeds against one kind of observation.
class ChunkTest {
public:
    ChunkTest(const ObservedChunks& observed, bool slime)
        : errors_(observed.errors), slime_(slime) {
        for (const auto [x, z] : observed.chunks) terms_.push_back(termX(x) + termZ(z));
    }

    bool allows(u64 seed) const {
        u32 wrong = 0;
        return std::ranges::all_of(terms_, [&](u64 term) {
            wrong += u32{isSlime(seed + term) != slime_};
            return wrong <= errors_;
        });
    }

private:
    std::vector<u64> terms_;
    u32 errors_;
    bool slime_;
};

// A seed with fewer errors than are allowed comes from many subsets.
class DistinctSeeds {
public:
    void add(u64 seed) {
        seeds_.push_back(seed);
        if (seeds_.size() > 2 * distinct_ + 1024) dropRepeats();
    }

    bool areTooMany() {
        if (seeds_.size() > distinct_ + kMaxCrackedSeeds / 10) dropRepeats();
        return distinct_ > kMaxCrackedSeeds;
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

    std::vector<u64> seeds_;
    size_t distinct_ = 0;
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

Cracked crack(Backend& backend, const Observations& seen, const Cover& cover,
              const Pipeline& pipeline, const std::atomic<bool>& stop) {
    const Where origin({Position{0, 0}});
    const std::vector<Cell> notSlimeCells = certainCells(seen.notSlime);
    const ChunkTest slime(seen.slime, true);
    const ChunkTest notSlime(seen.notSlime, false);
    DistinctSeeds found;
    Progress progress(
        {.label = "crack", .total = cover.subsetCount(), .onLongWait = [](double seconds) {
             note(fmt::format("This will take about {}. More slime chunks would shorten it.",
                              duration(seconds)));
         }});

    const auto take = [&](const SolvedPiece& solved) {
        for (const Hit& hit : solved.result.hits) {
            if (slime.allows(hit.seed) && notSlime.allows(hit.seed)) found.add(hit.seed);
        }
        progress.done += solved.piece.positions();
        return !found.areTooMany();
    };
    const auto solveSubset = [&](std::span<const u32> subset) {
        std::vector<Cell> cells;
        for (const u32 i : subset)
            cells.push_back({seen.slime.chunks[i].x, seen.slime.chunks[i].z});
        const Pattern pattern(cells, notSlimeCells);
        SolveQuery query{pattern, origin};
        query.pipeline = pipeline;
        backend.prepare(pattern, kSlimeArc);
        return PieceSolver(backend, query, estimateUnrelated(cells.size(), notSlimeCells.size()),
                           stop)
            .solveAll(query, take);
    };
    const bool isComplete =
        cover.forEachSubset(seen.slime.chunks.size(), kMostSlimeCells, solveSubset);
    return {found.take(), isComplete};
}

}  // namespace slime
