// `farm` without a seed, where only a few chunks count. Billions of seeds may then make one row, so
// it goes through the rows, and asks for the smallest seed of each.
#pragma once

#include "tasks/best_seeds/root_task.h"

namespace slime {

bool hasFewLayouts(const FarmRules& rules);

// In its plan, a lot is a site.
class LayoutTask final : public RootTask {
public:
    LayoutTask(Devices devices, FarmQuery query, std::string where = "");

    const Plan& plan() const override { return plan_; }
    Manifest manifest() const override { return manifestOf("best-layouts", "over all seeds"); }
    void refuseIfTooLong() const override { refuseOverMostSites(""); }
    bool mayTakeLong() const override { return query_.where.size() > 10; }
    double forecastSeconds() override;
    std::string describe(const Tally& done, bool isWhole) const override;

private:
    std::unique_ptr<Worker> worker(Device& device) override;

    BestSeedsPlan plan_;
};

}  // namespace slime
