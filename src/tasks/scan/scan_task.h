// `solve --seed`: a pattern in known worlds.
#pragma once

#include <atomic>

#include "tasks/common/device_task.h"
#include "tasks/scan/scan_plan.h"
#include "tasks/scan/strips.h"

namespace slime {

// What the workers of one run share.
struct ScanTotals {
    std::atomic<double> searchMs = 0;
    std::atomic<u64> written = 0;
};

double expectedMatches(const ScanQuery& query);
double modelledCoreSeconds(const ScanQuery& query);

class ScanTask final : public DeviceTask {
public:
    ScanTask(Devices devices, ScanQuery query, Wording wording = {});

    const Plan& plan() const override { return plan_; }
    Manifest manifest() const override;
    void refuseIfTooLong() const override { refuseOver(expectedMatches(query_)); }
    bool mayTakeLong() const override;
    double forecastSeconds() override;
    std::string describeForecast(double seconds) const override;
    std::string describe(const Tally& done, bool isWhole) const override;
    std::string describeEnd(const Tally& written) const override;
    std::string advice() override;
    void addStatistics(Json& json) const override;

private:
    std::unique_ptr<Worker> worker(Device& device) override;

    ScanQuery query_;
    Strips strips_;
    ScanPlan plan_;
    ScanTotals totals_;
};

}  // namespace slime
