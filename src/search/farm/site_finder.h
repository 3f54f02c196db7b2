// The engine that finds the sites of known worlds that reach a cutoff.
#pragma once

#include <span>
#include <vector>

#include "search/farm/square_bound.h"
#include "search/kernels.h"

namespace slime {

struct FarmBatch {
    std::span<const u64> seeds;
    ScanArea area;
    Cutoff cutoff;
    // It must take the score, and only the plain one takes a list.
    const Kernel* kernel;
    u64 budget = u64{1} << 24;
    std::span<const Position> list = {};

    Farm viewWith(const ScoreTables& tables, SlimeRule rule) const {
        const auto leastChunks = u32(divideRoundingUp(cutoff.score, tables.weight));
        return {{{nullptr, 0, 0, rule},
                 area,
                 seeds.data(),
                 u32(seeds.size()),
                 list.empty() ? nullptr : list.data(),
                 tables.anchor},
                &tables,
                cutoff,
                leastChunks,
                leastChunks - std::min(leastChunks, tables.squareSlack)};
    }

    GainingBand gainingBand() const {
        return GainingBand::under(area.outline, area.firstRow,
                                  (area.copiesZ - 1) * kTileSide + area.rows,
                                  {kSmallFrame, kSmallFrame});
    }
};

struct FarmResult {
    // In any order, and one near a gaining chunk may come twice.
    std::vector<ScoredSpot> sites;
    // Then these are only some of them.
    bool overBudget;
};

class SiteFinder {
public:
    virtual ~SiteFinder() = default;

    virtual FarmResult run(const FarmBatch& batch) = 0;
};

inline bool takesScore(const Kernel& kernel, const ScoreTables& tables) {
    const bool isSmall = tables.frame.width == kSmallFrame && tables.frame.height == kSmallFrame;
    return kernel.stage == Stage::farm &&
           (kernel.method != Method::squareCounts || (isSmall && tables.flip == 0));
}

// For a region. The bound has 33.6 chunks on average, and one that passes costs as much as 400 that
// do not.
inline const Kernel* farmKernelFor(const ScoreTables& tables, const Outline& outline, u32 score,
                                   Hardware hardware) {
    const bool hasCopies = outline.width() > 3 * kTileSide;
    const Kernel* sweeping = hasCopies ? kernelNamed("copy-farm") : kernelNamed("stretch-farm");
    const bool fillsSweeps =
        hardware.isGpu ? std::min(outline.width(), outline.height()) >= kSweepRows : hasCopies;
    const bool pays =
        fillsSweeps && takesScore(*sweeping, tables) && SquareBound::leastFor(tables, score) >= 45;
    return pays ? sweeping : kernelNamed("patch-farm");
}

}  // namespace slime
