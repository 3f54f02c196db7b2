// The *hashed seed*, which a server sends to every player in place of the seed.
#pragma once

#include "tasks/crack/crack.h"

namespace slime {

// Tries all 65,536 seeds with the low 48 bits of each candidate. They ascend as signed numbers.
Cracked seedsWithHash(std::span<const u64> candidates, i64 hash, u32 threads, Observer& observer,
                      const Stop& stop);

// Tries those that can be rolled or are small as signed numbers, and all only for a short list.
std::optional<i64> likelySeedWithHash(std::span<const u64> candidates, i64 hash, u32 threads,
                                      Observer& observer, const Stop& stop);

}  // namespace slime
