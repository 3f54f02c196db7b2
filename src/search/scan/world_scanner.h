// The engine that finds one pattern in known worlds.
#pragma once

#include <span>
#include <vector>

#include "search/kernels.h"
#include "search/scan/copies.h"
#include "search/scan/gaining_chunks.h"
#include "search/scan/patches.h"

namespace slime {

struct ScanBatch {
    std::span<const u64> seeds;
    // Its rectangle is at most a tile tall.
    ScanArea area;
    // It must take the pattern, and only the plain one takes a list.
    const Kernel* kernel;
    bool counts = false;
    std::span<const Position> list = {};

    Scan viewWith(PatternView pattern) const {
        return {pattern, area, seeds.data(), u32(seeds.size()),
                list.empty() ? nullptr : list.data()};
    }
    u64 bins() const { return counts ? seeds.size() * area.strips() : 0; }
};

struct ScanResult {
    // In any order.
    std::vector<Spot> matches;
    // By ScanArea::binOf.
    std::vector<u64> counts;
};

class WorldScanner {
public:
    virtual ~WorldScanner() = default;

    virtual ScanResult run(const ScanBatch& batch) = 0;
};

// Tells when the gaining chunks must be listed again. They serve every strip of one outline.
class GainingChunksKey {
public:
    bool changesTo(const ScanBatch& batch) {
        if (outline_ == batch.area.outline && std::ranges::equal(seeds_, batch.seeds)) return false;
        outline_ = batch.area.outline;
        seeds_.assign(batch.seeds.begin(), batch.seeds.end());
        return true;
    }

private:
    Outline outline_{};
    std::vector<u64> seeds_;
};

inline bool takesPattern(const Kernel& kernel, const Pattern& pattern) {
    return kernel.stage == Stage::scan &&
           (kernel.method != Method::parityBits || !pattern.slime().empty());
}

// For a region. Parity is three times as cheap to compute as slime, but leaves more to test, and
// needs a look for gaining chunks in every row.
inline const Kernel* scanKernelFor(const Pattern& pattern, SlimeRule rule, const Outline& outline) {
    const u64 copies = divideRoundingUp(outline.width(), kTileSide) *
                       divideRoundingUp(outline.height(), kTileSide);
    const size_t fewestCells = copies >= kFewestFilteredCopies ? CopyFilter::kCells : 7;
    const bool parityPays =
        !rule.isBedrock() && pattern.slime().size() >= fewestCells && outline.width() >= 128;
    return parityPays ? kernelNamed("parity-scan") : kernelNamed("slime-scan");
}

}  // namespace slime
