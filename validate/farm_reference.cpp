#include "farm_reference.h"

#include <algorithm>

namespace reference {
namespace {

constexpr int kSide = 16;
constexpr int kBlocks = kSide * kSide;
constexpr int kReach = 128 / kSide;

// It has the player in its middle. No chunk within reach has a block outside it.
using Grid = std::vector<std::uint16_t>;
constexpr int kFurthest = (kReach + 1) * kSide;
constexpr int kWidth = 2 * kFurthest + 1;

int indexOf(int dx, int dz) { return (dx + kFurthest) * kWidth + dz + kFurthest; }

// Mobs spawn more than 24 blocks from the player, and where they would not despawn.
Grid blocksThatCanSpawn(const Ranges& ranges, int height) {
    const std::int64_t level = ranges.level * ranges.level;
    const std::int64_t upright = ranges.upright * ranges.upright;
    Grid canSpawn(std::size_t{kWidth} * kWidth);
    for (int dx = -kFurthest; dx <= kFurthest; ++dx) {
        for (int dz = -kFurthest; dz <= kFurthest; ++dz) {
            const int squared = dx * dx + dz * dz;
            const bool isInRange = squared + height * height > 24 * 24 &&
                                   squared * upright + height * height * level <= level * upright;
            canSpawn[indexOf(dx, dz)] = isInRange ? 1 : 0;
        }
    }
    return canSpawn;
}

Grid sumsAlongSide(const Grid& grid, std::size_t step) {
    Grid sums(grid.size());
    for (std::size_t shift = 0; shift < kSide * step; shift += step)
        for (std::size_t at = 0; at < grid.size() - shift; ++at) sums[at] += grid[at + shift];
    return sums;
}

// Of the chunk whose north-west block lies so far from the player's.
bool isInSpawnRange(const Ranges& ranges, int west, int north) {
    const double dx = west + 7.5;
    const double dz = north + 7.5;
    return ranges.chunks >= kReach || dx * dx + dz * dz < kBlocks * ranges.chunks * ranges.chunks;
}

}  // namespace

FarmCounter::FarmCounter(std::vector<Chunk> mask, const Ranges& ranges, Rule rule)
    : mask_(std::move(mask)), rule_(rule) {
    for (int dx = -kReach; dx <= kReach; ++dx)
        for (int dz = -kReach; dz <= kReach; ++dz) inRange_.push_back({{dx, dz}, {}});
    for (const int height : ranges.heights) {
        canSpawn_.push_back(blocksThatCanSpawn(ranges, height));
        // For each block, those of the 16 by 16 that have it in the north-west.
        const Grid squares = sumsAlongSide(sumsAlongSide(canSpawn_.back(), 1), kWidth);
        for (auto& [offset, spawningBlocks] : inRange_) {
            auto& counts = spawningBlocks.emplace_back();
            for (int block = 0; block < kBlocks; ++block) {
                const int west = offset.x * kSide - block / kSide;
                const int north = offset.z * kSide - block % kSide;
                if (isInSpawnRange(ranges, west, north))
                    counts[block] = squares[indexOf(west, north)];
            }
        }
    }
    std::erase_if(inRange_, [](const ChunkInRange& chunk) {
        return std::ranges::all_of(
            chunk.spawningBlocks, [](const auto& counts) { return std::ranges::max(counts) == 0; });
    });
}

std::vector<bool> FarmCounter::slimeUnderMask(std::uint64_t worldSeed, Chunk site) const {
    std::vector<bool> slime;
    slime.reserve(mask_.size());
    for (const Chunk offset : mask_)
        slime.push_back(isSlimeChunk(worldSeed, offsetChunk(site, offset.x, offset.z), rule_));
    return slime;
}

int FarmCounter::slimeChunks(std::uint64_t worldSeed, Chunk site) const {
    return int(std::ranges::count_if(mask_, [&](Chunk offset) {
        return isSlimeChunk(worldSeed, offsetChunk(site, offset.x, offset.z), rule_);
    }));
}

void FarmCounter::addBlocks(const World& world, Chunk site, const ChunkInRange& chunk,
                            ForEachStanding<int>& sums) const {
    const Chunk at = offsetChunk(site, chunk.offset.x, chunk.offset.z);
    if (!isSlimeChunk(world.seed, at, rule_)) return;
    const LostBlocks lost = world.lostIn ? world.lostIn(at) : LostBlocks();
    for (std::size_t floor = 0; floor < canSpawn_.size(); ++floor) {
        const auto& counts = chunk.spawningBlocks[floor];
        if (lost.empty() || lost[floor].none()) {
            for (int stand = 0; stand < kBlocks; ++stand) sums[stand] += counts[stand];
            continue;
        }
        ForEachStanding<std::uint16_t> kept{};
        for (int block = 0; block < kBlocks; ++block) {
            if (lost[floor][block]) continue;
            // A block has the player in range just if the player has it.
            const std::uint16_t* canSpawn = &canSpawn_[floor][indexOf(
                -chunk.offset.x * kSide - block / kSide, -chunk.offset.z * kSide - block % kSide)];
            for (int x = 0; x < kSide; ++x)
                for (int z = 0; z < kSide; ++z) kept[x * kSide + z] += canSpawn[x * kWidth + z];
        }
        for (int stand = 0; stand < kBlocks; ++stand)
            sums[stand] += std::min(kept[stand], counts[stand]);
    }
}

Standing FarmCounter::bestStanding(
    const World& world, Chunk site,
    const std::function<bool(std::int64_t, std::int64_t)>& mayStandOn) const {
    ForEachStanding<int> sums{};
    for (const ChunkInRange& chunk : inRange_) addBlocks(world, site, chunk, sums);
    Standing best{0, 0, -1};
    for (int block = 0; block < kBlocks; ++block) {
        const Standing here{std::int64_t{site.x} * kSide + block / kSide,
                            std::int64_t{site.z} * kSide + block % kSide, sums[block]};
        if (here.spawningBlocks > best.spawningBlocks &&
            (!mayStandOn || mayStandOn(here.x, here.z)))
            best = here;
    }
    return best;
}

Standing FarmCounter::standingOn(const World& world, Chunk site, std::int64_t x,
                                 std::int64_t z) const {
    return bestStanding(world, site, [&](std::int64_t blockX, std::int64_t blockZ) {
        return blockX == x && blockZ == z;
    });
}

std::vector<std::pair<Chunk, int>> FarmCounter::blocksByChunk(const World& world, Chunk site,
                                                              Standing standing) const {
    const auto block = std::size_t((standing.x - std::int64_t{site.x} * kSide) * kSide +
                                   standing.z - std::int64_t{site.z} * kSide);
    std::vector<std::pair<Chunk, int>> chunks;
    chunks.reserve(inRange_.size());
    ForEachStanding<int> sums{};
    for (const ChunkInRange& chunk : inRange_) {
        const int before = sums[block];
        addBlocks(world, site, chunk, sums);
        chunks.emplace_back(offsetChunk(site, chunk.offset.x, chunk.offset.z),
                            sums[block] - before);
    }
    return chunks;
}

}  // namespace reference
