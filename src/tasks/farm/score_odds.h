// Roughly how often sites reach a score, if chunks were independent.
#pragma once

#include <cmath>

#include "core/position.h"
#include "search/farm/score_tables.h"

namespace slime {

class ScoreOdds {
public:
    explicit ScoreOdds(const ScoreTables& tables)
        : weight_(tables.weight * tables.scale), chance_(tables.flip != 0 ? 0.9 : 0.1) {
        for (u32 i = 0; i < tables.site.count; ++i) chunks_ += bitCount(tables.site.words[i].bits);
        if (!tables.byBlocks) return;
        u32 floor = 0;
        for (const Overlaps& overlaps : tables.overlaps) floor += overlaps.pairs[0] & 0xFFFF;
        chunks_ = floor / tables.weight;
        gain_ = 0.5;
    }

    double shareReaching(u32 score) const {
        const double needed = double(score) / weight_ - gain_;
        double share = 0;
        double logTerm = chunks_ * std::log1p(-chance_);
        for (u32 count = 0; count <= chunks_; ++count) {
            share += std::exp(logTerm) * std::clamp(count + 1 - needed, 0.0, 1.0);
            logTerm += std::log(chance_ / (1 - chance_) * (chunks_ - count) / (count + 1));
        }
        return share;
    }

    // The highest.
    u32 scoreReachedBy(double share) const {
        constexpr u32 kAboveEveryScore = 1 << 23;
        return ownerOf(0, kAboveEveryScore,
                       [&](u32 score) { return u64{shareReaching(score) < share}; });
    }

private:
    u32 weight_;
    double chance_;
    u32 chunks_ = 0;
    // In chunks, from choosing the block to stand on.
    double gain_ = 0;
};

}  // namespace slime
