#include "farm_reference.h"

#include <algorithm>

namespace reference {
namespace {

constexpr int kSide = 16;

constexpr int kReach = 128 / kSide;

// For each block near the player, how many can spawn of the 16 by 16 that have it in the
// north-west.
class SpawningSquares {
public:
    explicit SpawningSquares(int height) {
        Grid canSpawn(std::size_t{kWidth} * kWidth);
        for (int dx = -kFurthest; dx <= kFurthest; ++dx) {
            for (int dz = -kFurthest; dz <= kFurthest; ++dz) {
                // Mobs spawn more than 24 blocks from the player, and at most 128.
                const int squared = dx * dx + dz * dz + height * height;
                canSpawn[indexOf(dx, dz)] = squared > 24 * 24 && squared <= 128 * 128 ? 1 : 0;
            }
        }
        counts_ = sumsAlongSide(sumsAlongSide(canSpawn, 1), kWidth);
    }

    int blocksOf(Chunk chunk, int playerX, int playerZ) const {
        return counts_[indexOf(chunk.x * kSide - playerX, chunk.z * kSide - playerZ)];
    }

private:
    using Grid = std::vector<std::uint16_t>;

    // No chunk within reach has a block outside the grid.
    static constexpr int kFurthest = (kReach + 1) * kSide;
    static constexpr int kWidth = 2 * kFurthest + 1;

    static int indexOf(int dx, int dz) { return (dx + kFurthest) * kWidth + dz + kFurthest; }

    static Grid sumsAlongSide(const Grid& grid, std::size_t step) {
        Grid sums(grid.size());
        for (std::size_t shift = 0; shift < kSide * step; shift += step)
            for (std::size_t at = 0; at < grid.size() - shift; ++at) sums[at] += grid[at + shift];
        return sums;
    }

    Grid counts_;
};

}  // namespace

FarmCounter::FarmCounter(std::vector<Chunk> mask, int height, std::int32_t slimeSeed)
    : mask_(std::move(mask)), slimeSeed_(slimeSeed) {
    const SpawningSquares squares(height);
    for (int dx = -kReach; dx <= kReach; ++dx) {
        for (int dz = -kReach; dz <= kReach; ++dz) {
            inRange_.push_back({{dx, dz}, {}});
            for (int block = 0; block < kSide * kSide; ++block)
                inRange_.back().spawningBlocks.push_back(
                    squares.blocksOf({dx, dz}, block / kSide, block % kSide));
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
