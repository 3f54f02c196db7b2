#include "exhaustive.h"

#include <algorithm>

namespace reference {
namespace {

constexpr std::uint64_t kLowCount = std::uint64_t{1} << 18;
constexpr std::uint64_t kTopUnit = std::uint64_t{1} << 35;

std::int32_t firstDraw(std::uint64_t seed, Chunk chunk, const Observation& seen) {
    return slimeRandom(seed, chunk, seen.slimeSeed).next(31);
}

// A draw's lowest bit is bit 17 of the state, so the seed's low 18 bits decide it.
bool allDrawsAreEven(std::uint64_t seed, const Observation& seen) {
    return std::ranges::all_of(seen.slime,
                               [&](Chunk chunk) { return firstDraw(seed, chunk, seen) % 2 == 0; });
}

// The seed's top 13 bits move every first draw by one amount mod 2^31, and 2^31 is 8 mod 10. So two
// multiples of ten differ, mod 2^31, by 0 or 8 mod 10, whatever those bits are.
bool someTopMayFit(std::uint64_t seed, const Observation& seen) {
    const std::int32_t first = firstDraw(seed, seen.slime.front(), seen);
    return std::ranges::all_of(std::span(seen.slime).subspan(1), [&](Chunk chunk) {
        const std::int32_t difference = (firstDraw(seed, chunk, seen) - first) & 0x7FFFFFFF;
        return difference % 10 == 0 || difference % 10 == 8;
    });
}

}  // namespace

Solution solveExhaustively(const Observation& observation) {
    Solution solution;
    const auto keepIfRight = [&](std::uint64_t seed) {
        if (observation.holdsIn(seed)) solution.seeds.push_back(seed);
    };
    for (std::uint64_t low = 0; low < kLowCount; ++low) {
        if (!allDrawsAreEven(low, observation)) continue;
        const std::uint64_t sum = low + chunkOffset(observation.slime.front());
        solution.roots.push_back(static_cast<std::uint32_t>(sum % kLowCount));
        for (std::uint64_t bottom = low; bottom < kTopUnit; bottom += kLowCount) {
            if (!someTopMayFit(bottom, observation)) continue;
            for (std::uint64_t seed = bottom; seed < kSeedCount; seed += kTopUnit)
                keepIfRight(seed);
        }
    }
    for (const std::uint64_t sum : sumsSlimeByRedraw(observation.slimeSeed))
        for (const Chunk chunk : observation.slime)
            keepIfRight((sum - chunkOffset(chunk)) % kSeedCount);
    std::ranges::sort(solution.roots);
    std::ranges::sort(solution.seeds);
    solution.seeds.erase(std::ranges::unique(solution.seeds).begin(), solution.seeds.end());
    return solution;
}

// The seed's low 32 bits are the second draw, and so all but 16 bits of the state after it.
std::vector<std::int64_t> rollExhaustively(std::uint64_t seed) {
    std::vector<std::int64_t> worlds;
    for (std::uint64_t unknown = 0; unknown < 0x10000; ++unknown) {
        const std::int64_t world = JavaRandom::stepsBefore((seed << 16) + unknown, 2).nextLong();
        if ((static_cast<std::uint64_t>(world) - seed) % kSeedCount == 0) worlds.push_back(world);
    }
    std::ranges::sort(worlds);
    return worlds;
}

}  // namespace reference
