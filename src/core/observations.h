// What a player saw: chunks that are slime, chunks that are not, and how many of each may be wrong.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "core/position.h"
#include "math/slime_rule.h"

namespace slime {

// A binomial tail. Its terms go by their logarithms, since the first may be too small for a double.
inline double chanceOfFewWrong(u64 chunks, u32 errors, double chanceRight) {
    double logTerm = double(chunks) * std::log(chanceRight);
    double chance = 0;
    for (u64 wrong = 0; wrong <= std::min<u64>(errors, chunks); ++wrong) {
        chance += std::exp(logTerm);
        logTerm += std::log(double(chunks - wrong) / double(wrong + 1) * (1 / chanceRight - 1));
    }
    return chance;
}

constexpr u64 kMaxObservedChunks = 1'000'000;
constexpr u32 kMaxObservationErrors = 1000;

struct ObservedChunks {
    std::vector<Position> chunks;
    u32 errors = 0;
};

struct Observations {
    ObservedChunks slime;
    ObservedChunks notSlime;
};

// The seeds that fit by chance alone, on average, if the chunks are unrelated.
inline double chanceFits(const Observations& seen, u64 moreSlimeChunks = 0) {
    return double(kSeedMask) *
           chanceOfFewWrong(seen.slime.chunks.size() + moreSlimeChunks, seen.slime.errors, 0.1) *
           chanceOfFewWrong(seen.notSlime.chunks.size(), seen.notSlime.errors, 0.9);
}

// How many more slime chunks would bring that down to `fits`.
inline u64 slimeChunksLacking(const Observations& seen, double fits) {
    u64 more = 0;
    while (chanceFits(seen, more) > fits) ++more;
    return more;
}

// Nearly all of them fit Bedrock edition, and too many for chance.
inline bool areOfBedrock(const Observations& seen) {
    constexpr size_t kMostAsked = 200;
    double chance = 1;
    for (const bool isSlime : {true, false}) {
        const std::vector<Position>& all = (isSlime ? seen.slime : seen.notSlime).chunks;
        const std::span chunks(all.data(), std::min(all.size(), kMostAsked));
        const auto wrong = u32(std::ranges::count_if(chunks, [&](Position chunk) {
            return SlimeRule::bedrock().isSlimeAt(0, chunk.x, chunk.z) != isSlime;
        }));
        if (4 * size_t{wrong} > chunks.size()) return false;
        chance *= chanceOfFewWrong(chunks.size(), wrong, isSlime ? 0.1 : 0.9);
    }
    return chance < 5e-5;
}

}  // namespace slime
