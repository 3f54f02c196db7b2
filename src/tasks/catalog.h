// The plan that a run directory's manifest stands for.
#pragma once

#include "tasks/area_seeds/area_seeds_plan.h"
#include "tasks/census/census_plan.h"
#include "tasks/clusters/cluster_plan.h"
#include "tasks/common/rule_identity.h"
#include "tasks/farm/farm_plan.h"
#include "tasks/hunt/hunt_plan.h"
#include "tasks/nearest/nearest_plan.h"
#include "tasks/scan/scan_plan.h"

namespace slime {

inline std::unique_ptr<Plan> planOf(const Manifest& manifest) {
    const auto& task = manifest.get<std::string>("task");
    const auto number = [&](std::string_view name) { return manifest.get<i64>(name); };
    if (task == "scan") return std::make_unique<ScanPlan>(ScanPlan::in(manifest));
    if (task == "farm" || task == "crowded-farm")
        return std::make_unique<FarmPlan>(StripLayout::in(manifest), FarmRules::in(manifest));
    if (task == "best-seeds" || task == "best-layouts")
        return std::make_unique<BestSeedsPlan>(number("positions"), FarmRules::in(manifest));
    if (task == "best-in-area")
        return std::make_unique<AreaSeedsPlan>(number("positions"), u32(number("hunt_lots")),
                                               FarmRules::in(manifest));
    if (task == "clusters") return std::make_unique<ClusterPlan>(ClusterPlan::in(manifest));
    if (task == "hunt")
        return std::make_unique<HuntPlan>(number("positions"), FarmRules::in(manifest));
    if (task == "nearest") return std::make_unique<NearestPlan>(NearestPlan::in(manifest));
    if (task != "solve")
        fail("this version does not know the task {}: use a later pipeline_bench", quote(task));
    if (manifest.get<bool>("census"))
        return std::make_unique<CensusPlan>(number("positions"), manifest.units(),
                                            i32(number("first_x")), MatchColumns::in(manifest));
    return std::make_unique<SpanPlan>(number("positions"), number("positions_per_unit"),
                                      MatchColumns::in(manifest));
}

inline Additions additionsOf(const Manifest& manifest) {
    const bool isInBlocks = manifest.getOr("asked_in_blocks", false);
    if (manifest.has("mask")) return FarmRules::in(manifest).additions(isInBlocks);
    return Additions::of(isInBlocks, ruleIn(manifest));
}

}  // namespace slime
