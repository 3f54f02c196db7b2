// Finds the top 16 bits of a seed from its hash. SHA-256 of a seed is one block, so each lane of a
// vector takes another top, which is several times as quick as a library's call for each.
#pragma once

#include <vector>

#include "math/integers.h"

namespace slime {

// The seeds with these low 48 bits whose hash has the same low 32 bits as `hash`.
std::vector<u64> seedsWithHalfOfHash(u64 low48, i64 hash);

}  // namespace slime
