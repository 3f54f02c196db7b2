// The engines that search all seeds for a farm.
#pragma once

#include <span>

#include "core/stop.h"
#include "search/best_seeds/group_cells.h"
#include "search/best_seeds/promise.h"
#include "search/kernels.h"

namespace slime {

inline std::vector<SiteCell> siteCellsOf(const ScoreTables& tables) {
    std::vector<SiteCell> cells;
    for (const MaskWord& word : std::span(tables.site.words).first(tables.site.count)) {
        for (u32 bits = word.bits; bits != 0; bits &= bits - 1) {
            const u32 row = 32 * word.word + lowestBit(bits);
            cells.push_back({{i32(word.column) - tables.anchor.dx, i32(row) - tables.anchor.dz},
                             tables.byBlocks
                                 ? tables.greatestOverlaps.at(word.column * kSmallFrame + row)
                                 : 1});
        }
    }
    return cells;
}

// Those that count for at least half of the most, on average over the blocks to stand on.
inline std::vector<SiteCell> mainCellsOf(const ScoreTables& tables) {
    std::vector<SiteCell> cells = siteCellsOf(tables);
    if (!tables.byBlocks) return cells;
    std::erase_if(cells, [&](const SiteCell& cell) {
        u32 sum = 0;
        for (const u32 pair : tables.overlaps.at(tables.chunkAt(cell.offset)).pairs)
            sum += (pair & 0xFFFF) + (pair >> 16);
        return sum < tables.weight * Overlaps::kWords;
    });
    return cells.empty() ? siteCellsOf(tables) : cells;
}

struct SeedBatch {
    std::span<const RootJob> jobs;
    u32 least;
    // It must take so many cells, and groups if a job has one.
    const Kernel* kernel;
    u64 budget = u64{1} << 22;
    // One job can take a CPU seconds. Once this is set, it may leave seeds out.
    const Stop* stop = nullptr;
    u64 lastTiedSeed = kSeedMask;

    SeedSearch viewWith(const ScoreTables& tables, std::span<const SiteCell> cells,
                        SlimeRule rule) const {
        return {&tables, cells.data(), u32(cells.size()), rule, least, lastTiedSeed};
    }
};

struct SeedResult {
    // In any order, and some may come more than once.
    std::vector<ScoredSeed> seeds;
    // Then these are only some of them.
    bool overBudget;
};

// Finds every seed of some jobs that reaches a score.
class BestSeedFinder {
public:
    virtual ~BestSeedFinder() = default;

    virtual SeedResult run(const SeedBatch& batch) = 0;
};

constexpr u64 kMostRatedRoots = 1 << 21;

// Finds the promise of roots. It takes no more cells than a small frame has. Once `stop` is set, it
// may leave roots unrated.
class RootRater {
public:
    virtual ~RootRater() = default;

    // Of the richest root in every so many groups.
    virtual std::vector<u32> mostEvens(std::span<const Position> sites, u32 stride) = 0;
    // The roots with so many even cells, in any order. It may stop after kMostRatedRoots.
    virtual std::vector<RatedRoot> rateRich(std::span<const Position> sites, u32 leastEvens,
                                            u32 middles, const Stop& stop) = 0;
    virtual std::vector<RatedRoot> rate(std::span<const Position> sites,
                                        std::vector<RatedRoot> roots, u32 middles,
                                        const Stop& stop) = 0;
};

inline bool takesCells(const Kernel& kernel, size_t cells) {
    return kernel.stage == Stage::seeds &&
           (kernel.method != Method::walk || cells <= kSmallFrameCells);
}

inline bool takesGroups(const Kernel& kernel) { return kernel.method == Method::walk; }

inline const Kernel* seedKernelFor(size_t cells) {
    const Kernel* walk = kernelNamed("walk-seeds");
    return takesCells(*walk, cells) ? walk : kernelNamed("plain-seeds");
}

}  // namespace slime
