// Which chunks a player should look at next, to tell candidate seeds apart.
#pragma once

#include <span>

#include "core/observations.h"
#include "core/stop.h"

namespace slime {

// In chunks, from one that was observed.
constexpr i32 kSuggestionReach = 32;

// Each parts the most pairs of candidates that the earlier ones left together, and of equal ones
// the nearest is taken. There are fewer if the candidates differ in fewer chunks within reach.
std::vector<Position> suggestChunks(const Observations& seen, SlimeRule rule,
                                    std::span<const u64> candidates, size_t count,
                                    const Stop& stop);

}  // namespace slime
