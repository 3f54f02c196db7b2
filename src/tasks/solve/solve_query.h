// What `solve` is asked over all seeds.
#pragma once

#include "core/forms.h"
#include "core/nearness.h"
#include "core/where.h"
#include "search/device.h"

namespace slime {

constexpr u64 kNoLimit = ~u64{0};

struct SolveQuery {
    Forms forms;
    Where where;
    // Goal::seeds or Goal::counts.
    Goal goal = Goal::seeds;
    u64 limit = kNoLimit;
    Pipeline pipeline = kTunedPipeline;
    SlimeRule rule = SlimeRule();
    // The most entries that a batch may put in any one buffer.
    u64 budget = u64{1} << 23;
    Nearest nearest = {};

    // For what all forms have in common.
    const Pattern& pattern() const { return forms.first(); }
};

}  // namespace slime
