// From a place to stand to the plan for building a farm there.
#pragma once

#include "core/build_plan.h"
#include "tasks/farm/recount.h"

namespace slime {

// The recounter is that of the rules.
BuildPlan planFarm(const FarmRules& rules, const Recounter& recounter, i64 seed, Block stand);

}  // namespace slime
