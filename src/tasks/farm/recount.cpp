#include "tasks/farm/recount.h"

#include "io/text/messages.h"
#include "tasks/common/recheck.h"

namespace slime {
namespace {

std::vector<reference::Chunk> offsetsOf(const Score& score) {
    std::vector<reference::Chunk> offsets;
    for (const auto [dx, dz] : score.mask.slime())
        offsets.push_back({dx - score.anchor().dx, dz - score.anchor().dz});
    return offsets;
}

reference::Ranges rangesOf(const Score& score) {
    const Spawning& spawning = score.spawning;
    return {spawning.heightsFor(score.height), spawning.range, spawning.uprightRange,
            spawning.spawnRange};
}

}  // namespace

Recounter::Recounter(const Score& score, SlimeRule rule)
    : by_(score.by),
      cells_(u32(score.mask.slime().size())),
      isBedrock_(rule.isBedrock()),
      hasBoundsOnly_(by_ == ScoreBy::blocks && score.spawning.floors.size() > 1),
      counter_(offsetsOf(score), rangesOf(score), referenceRule(rule)) {}

Recounter::Recounter(const FarmRules& rules) : Recounter(rules.score(), rules.rule) {
    area_ = rules.area;
    biomes_ = rules.biomes;
    needsBlocks_ = rules.ranking.centerBlock.has_value();
    hasBoundsOnly_ |= by_ == ScoreBy::blocks && biomes_ && biomes_->mayLoseBlocks();
}

reference::Standing Recounter::standingAt(u64 seed, Position at) const {
    if (!area_ || area_->covers(at)) return counter_.bestStanding(worldOf(seed), {at.x, at.z});
    return counter_.bestStanding(worldOf(seed), {at.x, at.z},
                                 [&](i64 x, i64 z) { return area_->contains({x, z}); });
}

u32 Recounter::scoreAt(u64 seed, Position at) const {
    if (by_ == ScoreBy::blocks) return u32(standingAt(seed, at).spawningBlocks);
    const auto chunks = u32(counter_.slimeChunks(seed, {at.x, at.z}));
    return by_ == ScoreBy::fewest ? cells_ - chunks : chunks;
}

std::optional<Site> Recounter::placed(Site found) const {
    if (!changesSites()) return found;
    if (area_ && !area_->touches(found.at)) return std::nullopt;
    const auto [x, z, blocks] = standingAt(u64(found.seed), found.at);
    if (needsBlocks_) {
        found.standsEast = u8(x & (kBlocksPerChunk - 1));
        found.standsSouth = u8(z & (kBlocksPerChunk - 1));
    }
    if (hasBoundsOnly_ || (by_ == ScoreBy::blocks && area_ && !area_->covers(found.at)))
        found.score = u32(blocks);
    return found;
}

void Recounter::requireScore(const Site& site, u32 score) const {
    if (score == site.score) return;
    if (biomes_ && biomes_->regions() != nullptr && by_ == ScoreBy::blocks)
        fail("the save's biomes around chunk {},{} have changed since the search: start it anew",
             site.at.x, site.at.z);
    fail(
        "the reference rejects the score of seed {} at {},{}: the device or this program is at "
        "fault",
        site.seed, site.at.x, site.at.z);
}

Recount Recounter::require(const Site& site) const {
    const auto seed = u64(site.seed);
    const reference::Standing standing =
        isBedrock_ ? reference::Standing{} : standingAt(seed, site.at);
    requireScore(site,
                 by_ == ScoreBy::blocks ? u32(standing.spawningBlocks) : scoreAt(seed, site.at));
    return {u32(counter_.slimeChunks(seed, {site.at.x, site.at.z})), standing};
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
    std::vector<bool> counts;
    for (const auto& [chunk, blocks] : counter_.blocksByChunk(worldOf(seed), at, standing))
        counts.push_back(blocks != 0);
    return counts;
}

}  // namespace slime
