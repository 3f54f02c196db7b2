#include "reference.h"

#include <algorithm>
#include <limits>
#include <random>

namespace reference {
namespace {

constexpr std::uint64_t kMultiplier = 0x5DEECE66D;
constexpr std::uint64_t kAddend = 0xB;
constexpr std::uint64_t kMask = kSeedCount - 1;
constexpr std::uint64_t kStepBack = 0xDFE05BCB1365;
static_assert((kMultiplier * kStepBack & kMask) == 1);

// Java's int arithmetic keeps the low 32 bits.
std::int32_t toInt(std::int64_t value) { return static_cast<std::int32_t>(value); }
std::int32_t times(std::int32_t a, std::int32_t b) { return toInt(std::int64_t{a} * b); }

}  // namespace

JavaRandom::JavaRandom(std::uint64_t seed) : state_((seed ^ kMultiplier) & kMask) {}

JavaRandom JavaRandom::stepsBefore(std::uint64_t state, int steps) {
    for (int step = 0; step < steps; ++step) state = (state - kAddend) * kStepBack;
    return JavaRandom(state ^ kMultiplier);
}

std::int32_t JavaRandom::next(int bits) {
    state_ = (state_ * kMultiplier + kAddend) & kMask;
    return static_cast<std::int32_t>(state_ >> (48 - bits));
}

std::int32_t JavaRandom::nextInt(std::int32_t bound) {
    for (;;) {
        const std::int32_t bits = next(31);
        const std::int32_t value = bits % bound;
        if (toInt(std::int64_t{bits} - value + (bound - 1)) >= 0) return value;
    }
}

std::int64_t JavaRandom::nextLong() {
    const auto high = static_cast<std::uint64_t>(next(32));
    const auto low = static_cast<std::uint64_t>(next(32));
    return static_cast<std::int64_t>((high << 32) + low);
}

Chunk offsetChunk(Chunk from, std::int32_t dx, std::int32_t dz) {
    return {toInt(std::int64_t{from.x} + dx), toInt(std::int64_t{from.z} + dz)};
}

std::uint64_t chunkOffset(Chunk chunk) {
    const auto [x, z] = chunk;
    return static_cast<std::uint64_t>(std::int64_t{times(times(x, x), 4987142)} +
                                      times(x, 5947611) + std::int64_t{times(z, z)} * 4392871 +
                                      times(z, 389711));
}

JavaRandom slimeRandom(std::uint64_t worldSeed, Chunk chunk, std::int32_t slimeSeed) {
    return JavaRandom((worldSeed + chunkOffset(chunk)) ^ static_cast<std::uint64_t>(slimeSeed));
}

bool isSlimeChunk(std::uint64_t worldSeed, Chunk chunk, Rule rule) {
    if (rule.isBedrock)
        return std::mt19937(static_cast<std::uint32_t>(times(chunk.x, 0x1f1f1f1f) ^ chunk.z))() %
                   10 ==
               0;
    return slimeRandom(worldSeed, chunk, rule.slimeSeed).nextInt(10) == 0;
}

std::set<Chunk> groupOf(std::uint64_t worldSeed, Chunk chunk, Rule rule) {
    std::set<Chunk> group;
    for (std::vector<Chunk> waiting = {chunk}; !waiting.empty();) {
        const Chunk next = waiting.back();
        waiting.pop_back();
        if (group.contains(next) || !isSlimeChunk(worldSeed, next, rule)) continue;
        group.insert(next);
        for (const auto [dx, dz] : {Chunk{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
            waiting.push_back(offsetChunk(next, dx, dz));
    }
    return group;
}

std::vector<std::uint64_t> sumsSlimeByRedraw(std::int32_t slimeSeed) {
    constexpr std::uint64_t kLeastRedrawn = std::numeric_limits<std::int32_t>::max() / 10 * 10;
    std::vector<std::uint64_t> sums;
    for (std::uint64_t state = kLeastRedrawn << 17; state <= kMask; ++state) {
        const std::uint64_t sum =
            ((state - kAddend) * kStepBack ^ kMultiplier ^ static_cast<std::uint64_t>(slimeSeed)) &
            kMask;
        if (isSlimeChunk(sum, {0, 0}, slimeSeed)) sums.push_back(sum);
    }
    return sums;
}

bool Observation::holdsIn(std::uint64_t worldSeed) const {
    const auto isSlime = [&](Chunk chunk) { return isSlimeChunk(worldSeed, chunk, slimeSeed); };
    return std::ranges::all_of(slime, isSlime) && std::ranges::none_of(notSlime, isSlime);
}

Observation Observation::wrongIn(std::uint64_t worldSeed) const {
    Observation wrong;
    for (const Chunk chunk : slime)
        if (!isSlimeChunk(worldSeed, chunk, slimeSeed)) wrong.slime.push_back(chunk);
    for (const Chunk chunk : notSlime)
        if (isSlimeChunk(worldSeed, chunk, slimeSeed)) wrong.notSlime.push_back(chunk);
    return wrong;
}

}  // namespace reference
