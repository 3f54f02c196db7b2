// `farm --seed` where the list is *crowded*: its rows nearly fill the area, or each world has one.
// No cutoff then holds for the whole search, so each world is searched in passes. A pass finds the
// best sites on the ground that the rows so far leave free.
#pragma once

#include "tasks/farm/farm_task.h"

namespace slime {

bool isCrowded(const FarmQuery& query);

// In its plan, a strip is a whole world.
class CrowdedTask final : public FarmTask {
public:
    CrowdedTask(Devices devices, const FarmQuery& query, std::string where = "");

    Manifest manifest() const override { return manifestOf("crowded-farm", false); }
    void refuseIfTooLong() const override;
    bool mayTakeLong() const override;
    double forecastSeconds() override;

private:
    std::unique_ptr<Worker> worker(Device& device) override;
};

}  // namespace slime
