// What `solve` is asked over all seeds.
#pragma once

#include "core/where.h"
#include "search/device.h"

namespace slime {

constexpr u64 kNoLimit = ~u64{0};

struct SolveQuery {
    Pattern pattern;
    Where where;
    // Goal::seeds or Goal::counts.
    Goal goal = Goal::seeds;
    u64 limit = kNoLimit;
    Pipeline pipeline = kTunedPipeline;
    SlimeRule rule = SlimeRule();
    // The most entries that a batch may put in any one buffer.
    u64 budget = u64{1} << 23;
};

}  // namespace slime
