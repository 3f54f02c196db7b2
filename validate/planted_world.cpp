#include "planted_world.h"

namespace reference {
namespace {

std::uint64_t seedNeedingRedraw(std::mt19937_64& random, Chunk chunk) {
    for (;;) {
        const std::uint64_t sum = sumsSlimeByRedraw()[random() % sumsSlimeByRedraw().size()];
        const std::uint64_t seed = (sum - chunkOffset(chunk)) % kSeedCount;
        if (slimeRandom(seed, chunk).next(31) % 10 != 0) return seed;
    }
}

Observation readWorld(std::uint64_t seed, Chunk corner, std::int32_t size) {
    Observation offsets;
    for (std::int32_t dz = 0; dz < size; ++dz) {
        for (std::int32_t dx = 0; dx < size; ++dx) {
            const bool slime = isSlimeChunk(seed, offsetChunk(corner, dx, dz));
            (slime ? offsets.slime : offsets.notSlime).push_back({dx, dz});
        }
    }
    return offsets;
}

}  // namespace

PlantedWorld plantWorld(std::mt19937_64& random, Chunk corner, const PlantingRules& rules) {
    const auto anyOffset = [&] { return std::int32_t(random() % std::uint64_t(rules.size)); };
    for (;;) {
        const Chunk redrawn{anyOffset(), anyOffset()};
        const std::uint64_t seed =
            rules.withRedraw ? seedNeedingRedraw(random, offsetChunk(corner, redrawn.x, redrawn.z))
                             : random() % kSeedCount;
        Observation offsets = readWorld(seed, corner, rules.size);
        if (offsets.slime.size() < rules.slimeChunks) continue;
        while (offsets.slime.size() > rules.slimeChunks) {
            const auto leftOut =
                offsets.slime.begin() + std::ptrdiff_t(random() % offsets.slime.size());
            if (leftOut->x != redrawn.x || leftOut->z != redrawn.z) offsets.slime.erase(leftOut);
        }
        return {seed, corner, offsets};
    }
}

}  // namespace reference
