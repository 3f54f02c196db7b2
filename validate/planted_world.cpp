#include "planted_world.h"

namespace reference {
namespace {

std::uint64_t seedNeedingRedraw(std::mt19937_64& random, std::span<const std::uint64_t> sums,
                                Chunk chunk, std::int32_t slimeSeed) {
    for (;;) {
        const std::uint64_t seed = (sums[random() % sums.size()] - chunkOffset(chunk)) % kSeedCount;
        if (slimeRandom(seed, chunk, slimeSeed).next(31) % 10 != 0) return seed;
    }
}

Observation readWorld(std::uint64_t seed, Chunk corner, const PlantingRules& rules) {
    Observation offsets;
    for (std::int32_t dz = 0; dz < rules.size; ++dz) {
        for (std::int32_t dx = 0; dx < rules.size; ++dx) {
            const bool slime = isSlimeChunk(seed, offsetChunk(corner, dx, dz), rules.slimeSeed);
            (slime ? offsets.slime : offsets.notSlime).push_back({dx, dz});
        }
    }
    return offsets;
}

}  // namespace

PlantedWorld plantWorld(std::mt19937_64& random, Chunk corner, const PlantingRules& rules) {
    const auto anyOffset = [&] { return std::int32_t(random() % std::uint64_t(rules.size)); };
    std::vector<std::uint64_t> sums;
    if (rules.withRedraw) sums = sumsSlimeByRedraw(rules.slimeSeed);
    for (;;) {
        const Chunk redrawn{anyOffset(), anyOffset()};
        const std::uint64_t seed =
            rules.withRedraw
                ? seedNeedingRedraw(random, sums, offsetChunk(corner, redrawn.x, redrawn.z),
                                    rules.slimeSeed)
                : random() % kSeedCount;
        Observation offsets = readWorld(seed, corner, rules);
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
