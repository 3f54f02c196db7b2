// What a player saw: chunks that are slime, chunks that are not, and how many of each may be wrong.
#pragma once

#include <vector>

#include "core/position.h"

namespace slime {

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
double chanceFits(const Observations& seen, u64 moreSlimeChunks = 0);

// How many more slime chunks would bring that down to `fits`.
u64 slimeChunksLacking(const Observations& seen, double fits);

}  // namespace slime
