// What a farm has around it, counted block by block.
#pragma once

#include <functional>

#include "reference.h"

namespace reference {

struct Standing {
    std::int64_t x;
    std::int64_t z;
    int spawningBlocks;
};

class FarmCounter {
public:
    // The mask is offsets from the site. The height is that of the player's feet above the floor.
    FarmCounter(std::vector<Chunk> mask, int height, std::int32_t slimeSeed);

    std::vector<bool> slimeUnderMask(std::uint64_t worldSeed, Chunk site) const;
    int slimeChunks(std::uint64_t worldSeed, Chunk site) const;
    // The block of the site with the most spawning blocks in range, then the least x, then the
    // least z. If `mayStandOn` is given, it is one of those for whose x and z that holds.
    Standing bestStanding(
        std::uint64_t worldSeed, Chunk site,
        const std::function<bool(std::int64_t, std::int64_t)>& mayStandOn = {}) const;
    // The block must lie in the site.
    Standing standingOn(std::uint64_t worldSeed, Chunk site, std::int64_t x, std::int64_t z) const;
    // Which chunks around the site have a spawning block in range of that one.
    std::vector<bool> slimeInRange(std::uint64_t worldSeed, Chunk site, Standing standing) const;

private:
    struct ChunkInRange {
        Chunk offset;
        // By the x, and then the z, of the block to stand on.
        std::vector<int> spawningBlocks;
    };

    std::vector<Chunk> mask_;
    std::vector<ChunkInRange> inRange_;
    std::int32_t slimeSeed_;
};

}  // namespace reference
