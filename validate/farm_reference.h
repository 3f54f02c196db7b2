// What a farm has around it, counted block by block.
#pragma once

#include <array>
#include <bitset>
#include <functional>

#include "reference.h"

namespace reference {

struct Standing {
    std::int64_t x;
    std::int64_t z;
    int spawningBlocks;
};

struct Ranges {
    // Of the player's feet above each floor.
    std::vector<int> heights;
    // Mobs despawn outside an ellipsoid with these half axes, which are at most 128.
    int level = 128;
    int upright = 128;
    // Below 8, they spawn only in chunks whose middle is less than so many chunks away.
    int chunks = 8;
};

// For each floor, the blocks of a chunk whose biome has no slimes, by x and then z. Empty for none.
using LostBlocks = std::vector<std::bitset<256>>;

struct World {
    // Without `lostIn`, every biome has slimes.
    World(std::uint64_t worldSeed, std::function<LostBlocks(Chunk)> lost = {})
        : seed(worldSeed), lostIn(std::move(lost)) {}

    std::uint64_t seed;
    std::function<LostBlocks(Chunk)> lostIn;
};

class FarmCounter {
public:
    // The mask is offsets from the site.
    FarmCounter(std::vector<Chunk> mask, const Ranges& ranges, Rule rule);

    std::vector<bool> slimeUnderMask(std::uint64_t worldSeed, Chunk site) const;
    int slimeChunks(std::uint64_t worldSeed, Chunk site) const;
    // The block of the site with the most spawning blocks in range, then the least x, then the
    // least z. If `mayStandOn` is given, it is one of those for whose x and z that holds.
    Standing bestStanding(
        const World& world, Chunk site,
        const std::function<bool(std::int64_t, std::int64_t)>& mayStandOn = {}) const;
    // The block must lie in the site.
    Standing standingOn(const World& world, Chunk site, std::int64_t x, std::int64_t z) const;
    // Every chunk that some block of the site has in range, with its spawning blocks for this one.
    std::vector<std::pair<Chunk, int>> blocksByChunk(const World& world, Chunk site,
                                                     Standing standing) const;

private:
    // By the x, and then the z, of the block to stand on.
    template <class Count>
    using ForEachStanding = std::array<Count, 256>;

    struct ChunkInRange {
        Chunk offset;
        // On each floor.
        std::vector<ForEachStanding<std::uint16_t>> spawningBlocks;
    };

    void addBlocks(const World& world, Chunk site, const ChunkInRange& chunk,
                   ForEachStanding<int>& sums) const;

    std::vector<Chunk> mask_;
    // For each floor, 1 for the blocks around the player that are in range.
    std::vector<std::vector<std::uint16_t>> canSpawn_;
    std::vector<ChunkInRange> inRange_;
    Rule rule_;
};

}  // namespace reference
