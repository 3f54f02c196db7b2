// The plan that a run directory's manifest stands for.
#pragma once

#include "tasks/census/census_plan.h"

namespace slime {

inline std::unique_ptr<Plan> planOf(const Manifest& manifest) {
    const auto positions = u64(manifest.get<i64>("positions"));
    const bool counts = manifest.get<bool>("count");
    if (manifest.get<bool>("census"))
        return std::make_unique<CensusPlan>(positions, manifest.units(),
                                            i32(manifest.get<i64>("first_x")), counts);
    return std::make_unique<SolvePlan>(positions, u64(manifest.get<i64>("positions_per_unit")),
                                       counts);
}

}  // namespace slime
