// `farm` without a seed: the best of all seeds at each site.
#pragma once

#include "search/best_seeds/rich_roots.h"
#include "tasks/best_seeds/root_task.h"

namespace slime {

class BestSeedsTask final : public RootTask {
public:
    BestSeedsTask(Devices devices, FarmQuery query, std::string where = "");

    const Plan& plan() const override { return plan_; }
    Manifest manifest() const override { return manifestOf("best-seeds", "over all seeds"); }
    void refuseIfTooLong() const override;
    bool mayTakeLong() const override { return modelledSeconds() > 30; }
    double forecastSeconds() override;
    std::string describe(const Tally& done, bool isWhole) const override;
    std::string advice() override;

private:
    std::unique_ptr<Worker> worker(Device& device) override;
    double modelledSeconds() const;

    BestSeedsPlan plan_;
    RichRoots richRoots_;
};

}  // namespace slime
