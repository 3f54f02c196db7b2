#include "tasks/farm/recount.h"

#include "io/text/messages.h"

namespace slime {
namespace {

std::vector<reference::Chunk> offsetsOf(const Score& score) {
    std::vector<reference::Chunk> offsets;
    for (const auto [dx, dz] : score.mask.slime())
        offsets.push_back({dx - score.anchor().dx, dz - score.anchor().dz});
    return offsets;
}

void requireScore(const Site& site, u32 score) {
    if (score == site.score) return;
    fail(
        "the reference rejects the score of seed {} at {},{}: the device or this program is at "
        "fault",
        site.seed, site.at.x, site.at.z);
}

}  // namespace

Recounter::Recounter(const Score& score, SlimeRule rule)
    : by_(score.by),
      cells_(u32(score.mask.slime().size())),
      counter_(offsetsOf(score), i32(score.height), rule.slimeSeed()) {}

Recounter::Recounter(const FarmRules& rules) : Recounter(rules.score(), rules.rule) {
    area_ = rules.area;
    needsBlocks_ = rules.ranking.centerBlock.has_value();
}

reference::Standing Recounter::standingAt(u64 seed, Position at) const {
    if (!area_ || area_->covers(at)) return counter_.bestStanding(seed, {at.x, at.z});
    return counter_.bestStanding(seed, {at.x, at.z},
                                 [&](i64 x, i64 z) { return area_->contains({x, z}); });
}

u32 Recounter::scoreAt(u64 seed, Position at) const {
    if (by_ == ScoreBy::blocks) return u32(standingAt(seed, at).spawningBlocks);
    const auto chunks = u32(counter_.slimeChunks(seed, {at.x, at.z}));
    return by_ == ScoreBy::fewest ? cells_ - chunks : chunks;
}

std::optional<Site> Recounter::placed(Site found) const {
    if (!needsBlocks_) return found;
    if (area_ && !area_->touches(found.at)) return std::nullopt;
    const auto [x, z, blocks] = standingAt(u64(found.seed), found.at);
    found.standsEast = u8(x & (kBlocksPerChunk - 1));
    found.standsSouth = u8(z & (kBlocksPerChunk - 1));
    if (by_ == ScoreBy::blocks && area_ && !area_->covers(found.at)) found.score = u32(blocks);
    return found;
}

Recount Recounter::require(const Site& site) const {
    requireScore(site, scoreAt(u64(site.seed), site.at));
    return {u32(counter_.slimeChunks(u64(site.seed), {site.at.x, site.at.z})),
            standingAt(u64(site.seed), site.at)};
}

std::vector<bool> Recounter::chunksThatCount(const Site& site) const {
    const auto seed = u64(site.seed);
    const reference::Chunk at{site.at.x, site.at.z};
    if (by_ != ScoreBy::blocks) {
        requireScore(site, scoreAt(seed, site.at));
        return counter_.slimeUnderMask(seed, at);
    }
    const reference::Standing standing = standingAt(seed, site.at);
    requireScore(site, u32(standing.spawningBlocks));
    return counter_.slimeInRange(seed, at, standing);
}

}  // namespace slime
