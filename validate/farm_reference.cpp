#include "farm_reference.h"

#include <algorithm>

namespace reference {
namespace {

constexpr int kSide = 16;

constexpr int kReach = 128 / kSide;

// For each block near the player, how many of the 16 from there to the south can spawn.
class SpawningRuns {
public:
    explicit SpawningRuns(int height) {
        for (int dx = -kFurthest; dx <= kFurthest; ++dx) {
            for (int north = -kFurthest; north <= kFurthest; ++north) {
                int& count = counts_.emplace_back();
                for (int dz = north; dz < north + kSide; ++dz) {
                    // Mobs spawn more than 24 blocks from the player, and at most 128.
                    const int squared = dx * dx + dz * dz + height * height;
                    count += int(squared > 24 * 24) & int(squared <= 128 * 128);
                }
            }
        }
    }

    int blocksOf(Chunk chunk, int playerX, int playerZ) const {
        int count = 0;
        for (int x = chunk.x * kSide; x < (chunk.x + 1) * kSide; ++x)
            count += counts_[(x - playerX + kFurthest) * (2 * kFurthest + 1) + chunk.z * kSide -
                             playerZ + kFurthest];
        return count;
    }

private:
    static constexpr int kFurthest = (kReach + 1) * kSide;

    std::vector<int> counts_;
};

}  // namespace

FarmCounter::FarmCounter(std::vector<Chunk> mask, int height, std::int32_t slimeSeed)
    : mask_(std::move(mask)), slimeSeed_(slimeSeed) {
    const SpawningRuns runs(height);
    for (int dx = -kReach; dx <= kReach; ++dx) {
        for (int dz = -kReach; dz <= kReach; ++dz) {
            inRange_.push_back({{dx, dz}, {}});
            for (int block = 0; block < kSide * kSide; ++block)
                inRange_.back().spawningBlocks.push_back(
                    runs.blocksOf({dx, dz}, block / kSide, block % kSide));
            if (std::ranges::max(inRange_.back().spawningBlocks) == 0) inRange_.pop_back();
        }
    }
}

std::vector<bool> FarmCounter::slimeUnderMask(std::uint64_t worldSeed, Chunk site) const {
    std::vector<bool> slime;
    slime.reserve(mask_.size());
    for (const Chunk offset : mask_)
        slime.push_back(isSlimeChunk(worldSeed, offsetChunk(site, offset.x, offset.z), slimeSeed_));
    return slime;
}

int FarmCounter::slimeChunks(std::uint64_t worldSeed, Chunk site) const {
    return int(std::ranges::count_if(mask_, [&](Chunk offset) {
        return isSlimeChunk(worldSeed, offsetChunk(site, offset.x, offset.z), slimeSeed_);
    }));
}

Standing FarmCounter::bestStanding(
    std::uint64_t worldSeed, Chunk site,
    const std::function<bool(std::int64_t, std::int64_t)>& mayStandOn) const {
    std::vector<int> sums(std::size_t{kSide} * kSide);
    for (const auto& [offset, spawningBlocks] : inRange_) {
        if (!isSlimeChunk(worldSeed, offsetChunk(site, offset.x, offset.z), slimeSeed_)) continue;
        for (std::size_t block = 0; block < sums.size(); ++block)
            sums[block] += spawningBlocks[block];
    }
    Standing best{0, 0, -1};
    for (int block = 0; block < kSide * kSide; ++block) {
        const Standing here{std::int64_t{site.x} * kSide + block / kSide,
                            std::int64_t{site.z} * kSide + block % kSide, sums[block]};
        if (here.spawningBlocks > best.spawningBlocks &&
            (!mayStandOn || mayStandOn(here.x, here.z)))
            best = here;
    }
    return best;
}

Standing FarmCounter::standingOn(std::uint64_t worldSeed, Chunk site, std::int64_t x,
                                 std::int64_t z) const {
    return bestStanding(worldSeed, site, [&](std::int64_t blockX, std::int64_t blockZ) {
        return blockX == x && blockZ == z;
    });
}

std::vector<bool> FarmCounter::slimeInRange(std::uint64_t worldSeed, Chunk site,
                                            Standing standing) const {
    const auto block = std::size_t((standing.x - std::int64_t{site.x} * kSide) * kSide +
                                   standing.z - std::int64_t{site.z} * kSide);
    std::vector<bool> slime;
    slime.reserve(inRange_.size());
    for (const auto& [offset, spawningBlocks] : inRange_)
        slime.push_back(spawningBlocks[block] != 0 &&
                        isSlimeChunk(worldSeed, offsetChunk(site, offset.x, offset.z), slimeSeed_));
    return slime;
}

}  // namespace reference
