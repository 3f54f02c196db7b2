// `clusters`: the largest clusters of known worlds.
#pragma once

#include <atomic>

#include "tasks/clusters/cluster_plan.h"
#include "tasks/clusters/cluster_searcher.h"
#include "tasks/common/device_task.h"

namespace slime {

class ClusterTask final : public DeviceTask {
public:
    ClusterTask(Devices devices, ClusterQuery query, std::string where = "");

    const Plan& plan() const override { return plan_; }
    Manifest manifest() const override;
    bool mayTakeLong() const override { return modelledSeconds() > 10; }
    double forecastSeconds() override;
    std::string describeForecast(double seconds) const override;
    std::string describe(const Tally& done, bool isWhole) const override;
    void listBestSoFar(ResultSink& rows) override {
        listClusters(board_.listed(), query_.rules, rows);
    }
    void addStatistics(Json& json) const override;

private:
    std::unique_ptr<Worker> worker(Device& device) override;
    double modelledSeconds() const;
    // Such as "the 10 largest clusters".
    std::string describeWanted() const;

    ClusterQuery query_;
    ClusterPlan plan_;
    ClusterBoard board_;
    std::atomic<double> searchMs_ = 0;
};

}  // namespace slime
