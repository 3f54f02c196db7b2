// The reference's own solver: slow, short, and with neither angles nor tables.
#pragma once

#include "reference.h"

namespace reference {

struct Solution {
    // The low 18 bits of (seed + offset of the first slime chunk) that make all first draws even.
    std::vector<std::uint32_t> roots;
    std::vector<std::uint64_t> seeds;
};

// Both lists ascend. The observation needs a slime chunk.
Solution solveExhaustively(const Observation& observation);

// Every result of nextLong() with the same low 48 bits as the seed, ascending.
std::vector<std::int64_t> rollExhaustively(std::uint64_t seed);

}  // namespace reference
