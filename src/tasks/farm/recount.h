// The bridge to the reference, which supplies every figure that is printed about a site.
#pragma once

#include "farm_reference.h"
#include "io/text/messages.h"
#include "tasks/farm/ranking.h"

namespace slime {

struct Recount {
    u32 chunks;
    reference::Standing standing;
};

class Recounter {
public:
    Recounter(const Score& score, SlimeRule rule)
        : by_(score.by),
          cells_(u32(score.mask.slime().size())),
          counter_(offsetsOf(score), i32(score.height), rule.slimeSeed()) {}

    u32 scoreAt(u64 seed, Position at) const {
        if (by_ == ScoreBy::blocks)
            return u32(counter_.bestStanding(seed, {at.x, at.z}).spawningBlocks);
        const auto chunks = u32(counter_.slimeChunks(seed, {at.x, at.z}));
        return by_ == ScoreBy::fewest ? cells_ - chunks : chunks;
    }

    // Throws unless the site has its score.
    Recount require(const Site& site) const {
        const auto [x, z] = site.at;
        requireScore(site);
        return {u32(counter_.slimeChunks(u64(site.seed), {x, z})),
                counter_.bestStanding(u64(site.seed), {x, z})};
    }

    // Which of the chunks add to its score. Throws likewise.
    std::vector<bool> chunksThatCount(const Site& site) const {
        requireScore(site);
        const reference::Chunk at{site.at.x, site.at.z};
        return by_ == ScoreBy::blocks ? counter_.slimeInRange(u64(site.seed), at)
                                      : counter_.slimeUnderMask(u64(site.seed), at);
    }

private:
    void requireScore(const Site& site) const {
        if (scoreAt(u64(site.seed), site.at) == site.score) return;
        fail(
            "the reference rejects the score of seed {} at {},{}: the device or this program is at "
            "fault",
            site.seed, site.at.x, site.at.z);
    }

    static std::vector<reference::Chunk> offsetsOf(const Score& score) {
        std::vector<reference::Chunk> offsets;
        for (const auto [dx, dz] : score.mask.slime())
            offsets.push_back({dx - score.anchor().dx, dz - score.anchor().dz});
        return offsets;
    }

    ScoreBy by_;
    u32 cells_;
    reference::FarmCounter counter_;
};

}  // namespace slime
