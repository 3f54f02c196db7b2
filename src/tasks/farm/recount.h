// The bridge to the reference, which supplies every figure that is printed about a site.
#pragma once

#include "farm_reference.h"
#include "tasks/farm/farm_rules.h"

namespace slime {

struct Recount {
    u32 chunks;
    // Only in Java edition.
    reference::Standing standing;
};

// It serves any thread.
class Recounter {
public:
    // Without biomes.
    Recounter(const Score& score, SlimeRule rule);
    explicit Recounter(const FarmRules& rules);

    const reference::FarmCounter& counter() const { return counter_; }
    reference::World worldOf(u64 seed) const { return biomes_ ? biomes_->worldOf(seed) : seed; }

    u32 scoreAt(u64 seed, Position at) const;

    // A kernel knows no biomes and no area of blocks, and rounds the sum of many floors up. So a
    // site may score less than was found, or be none. Where ties go by the standing block, this
    // also fills that in.
    std::optional<Site> placed(Site found) const;
    // If not, placed() gives every site back as it is.
    bool changesSites() const { return needsBlocks_ || hasBoundsOnly_; }

    // Throws unless the site has its score.
    Recount require(const Site& site) const;
    // Which of the chunks add to its score. Throws likewise.
    std::vector<bool> chunksThatCount(const Site& site) const;

private:
    reference::Standing standingAt(u64 seed, Position at) const;
    void requireScore(const Site& site, u32 score) const;

    ScoreBy by_;
    u32 cells_;
    std::optional<BlockArea> area_;
    std::shared_ptr<const FarmBiomes> biomes_;
    bool needsBlocks_ = false;
    bool isBedrock_;
    bool hasBoundsOnly_;
    reference::FarmCounter counter_;
};

}  // namespace slime
