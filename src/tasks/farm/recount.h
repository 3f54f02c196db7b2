// The bridge to the reference, which supplies every figure that is printed about a site.
#pragma once

#include "farm_reference.h"
#include "tasks/farm/farm_rules.h"

namespace slime {

struct Recount {
    u32 chunks;
    reference::Standing standing;
};

class Recounter {
public:
    Recounter(const Score& score, SlimeRule rule);
    explicit Recounter(const FarmRules& rules);

    const reference::FarmCounter& counter() const { return counter_; }

    u32 scoreAt(u64 seed, Position at) const;

    // A kernel knows no area of blocks, so at its edge a site may score less than was found, or be
    // none. Where ties go by the standing block, this also fills that in.
    std::optional<Site> placed(Site found) const;

    // Throws unless the site has its score.
    Recount require(const Site& site) const;
    // Which of the chunks add to its score. Throws likewise.
    std::vector<bool> chunksThatCount(const Site& site) const;

private:
    reference::Standing standingAt(u64 seed, Position at) const;

    ScoreBy by_;
    u32 cells_;
    std::optional<BlockArea> area_;
    bool needsBlocks_ = false;
    reference::FarmCounter counter_;
};

}  // namespace slime
