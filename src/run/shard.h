// Shares a plan's units among processes that never talk to each other.
#pragma once

#include "tasks/solve/solve_plan.h"

namespace slime {

struct Shard {
    u32 index = 0;
    u32 count = 1;
};

// For each unit, the shard that has it.
std::vector<u32> dealUnits(const PlanOutline& plan, u32 shardCount);

// In the order in which they are best done.
std::vector<u32> unitsOf(const PlanOutline& plan, Shard shard);

}  // namespace slime
