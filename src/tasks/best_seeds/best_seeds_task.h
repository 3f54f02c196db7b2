// `farm` without a seed: the best of all seeds, one site at a time.
#pragma once

#include "search/best_seeds/rich_roots.h"
#include "tasks/best_seeds/proof_task.h"

namespace slime {

class BestSeedsTask final : public ProofTask {
public:
    BestSeedsTask(Devices devices, FarmQuery query, std::string where = "");

    const Plan& plan() const override { return plan_; }
    Manifest manifest() const override { return manifestOf("best-seeds", "over all seeds"); }
    double forecastSeconds() override;

private:
    std::unique_ptr<Worker> worker(Device& device) override;
    double sitesForPriceOfOne() const override { return 1; }
    std::string describePart(u64 lots) const override;

    BestSeedsPlan plan_;
    RichRoots richRoots_;
};

}  // namespace slime
