// `farm` without a seed, in an area: the best of all seeds, a group of sites at a time.
#pragma once

#include "tasks/area_seeds/area_seeds_plan.h"
#include "tasks/area_seeds/site_tiles.h"
#include "tasks/best_seeds/proof_task.h"
#include "tasks/hunt/hunt_jobs.h"

namespace slime {

// Whether its sites lie close together and share one cutoff, and its score has groups.
bool gainsByGroups(const FarmQuery& query);

class AreaSeedsTask final : public ProofTask {
public:
    AreaSeedsTask(Devices devices, FarmQuery query, std::string where = "");

    const Plan& plan() const override { return plan_; }
    Manifest manifest() const override {
        return manifestOf("best-in-area", "over all seeds").add("hunt_lots", plan_.huntLots);
    }
    void recall(const StoredRun& stored) override;
    double forecastSeconds() override;

private:
    std::unique_ptr<Worker> worker(Device& device) override;
    double sitesForPriceOfOne() const override;
    std::string describePart(u64 lots) const override;
    u32 huntLotCount() const;
    u32 likelyCutoff();

    // An area that is too large to search has neither.
    std::vector<SiteTile> tiles_;
    std::optional<HuntJobs> hunt_;
    AreaSeedsPlan plan_;
};

}  // namespace slime
