// `farm --hunt`: good farms over all seeds, in an area that is too large to search in full.
#pragma once

#include "tasks/best_seeds/root_task.h"
#include "tasks/hunt/hunt_jobs.h"
#include "tasks/hunt/hunt_plan.h"

namespace slime {

class HuntTask final : public RootTask {
public:
    HuntTask(Devices devices, FarmQuery query, std::string where, Observer& observer);

    const Plan& plan() const override { return plan_; }
    Manifest manifest() const override { return manifestOf("hunt", "by a hunt"); }
    bool mayTakeLong() const override { return false; }
    double forecastSeconds() override;
    std::string describe(const Tally& done, bool isWhole) const override;

private:
    std::unique_ptr<Worker> worker(Device& device) override;

    HuntJobs jobs_;
    HuntPlan plan_;
    Stopwatch sinceStart_;
};

}  // namespace slime
