// An independent reference. It follows java.util.Random step by step, and on purpose shares no
// arithmetic with the solver: it uses the standard library alone.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <vector>

namespace reference {

constexpr std::uint64_t kSeedCount = std::uint64_t{1} << 48;
// The game's own. A server may have another.
constexpr std::int32_t kSlimeSeed = 987234911;

class JavaRandom {
public:
    explicit JavaRandom(std::uint64_t seed);
    // The generator that has this state after so many draws.
    static JavaRandom stepsBefore(std::uint64_t state, int steps);

    std::int32_t next(int bits);
    // For a bound that is no power of two.
    std::int32_t nextInt(std::int32_t bound);
    // What the game takes for the seed if the box is left blank.
    std::int64_t nextLong();

private:
    std::uint64_t state_;
};

struct Chunk {
    std::int32_t x;
    std::int32_t z;

    auto operator<=>(const Chunk&) const = default;
};

Chunk offsetChunk(Chunk from, std::int32_t dx, std::int32_t dz);

// The generator that the game makes to decide on a chunk.
JavaRandom slimeRandom(std::uint64_t worldSeed, Chunk chunk, std::int32_t slimeSeed = kSlimeSeed);

// That of Java edition with some slime seed, or that of Bedrock edition, which uses no seed.
struct Rule {
    Rule(std::int32_t ofServer = kSlimeSeed, bool ofBedrock = false)
        : slimeSeed(ofServer), isBedrock(ofBedrock) {}

    std::int32_t slimeSeed;
    bool isBedrock;
};

bool isSlimeChunk(std::uint64_t worldSeed, Chunk chunk, Rule rule = {});

// The slime chunks that this one is joined to by edges, with itself. Empty if it is not slime.
std::set<Chunk> groupOf(std::uint64_t worldSeed, Chunk chunk, Rule rule);

// What the game adds to the world seed for a chunk.
std::uint64_t chunkOffset(Chunk chunk);

// The sums of world seed and chunk offset at which nextInt(10) has to draw again and then gives 0.
std::vector<std::uint64_t> sumsSlimeByRedraw(std::int32_t slimeSeed);

// Chunks that must be slime, and chunks that must not.
struct Observation {
    std::vector<Chunk> slime;
    std::vector<Chunk> notSlime;
    std::int32_t slimeSeed = kSlimeSeed;

    bool holdsIn(std::uint64_t worldSeed) const;
    // The chunks that are otherwise in that world.
    Observation wrongIn(std::uint64_t worldSeed) const;
};

}  // namespace reference
