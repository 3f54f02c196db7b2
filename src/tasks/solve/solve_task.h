// `solve` over all seeds, in the order of its results.
#pragma once

#include "tasks/common/device_task.h"
#include "tasks/solve/collector.h"
#include "tasks/solve/solve_plan.h"

namespace slime {

class SolveTask : public DeviceTask {
public:
    SolveTask(Devices devices, SolveQuery query, Wording wording = {});

    const Estimate& estimate() const { return estimate_; }

    const Plan& plan() const override { return plan_; }
    Manifest manifest() const override {
        return manifestWith("solve", false, plan_.positionsPerUnit, 0);
    }
    void refuseIfTooLong() const override;
    bool mayTakeLong() const override;
    bool isBrief() const override { return !estimateMs_; }
    double sampledCoreSeconds() const override {
        return modelledCoreSeconds(query_, estimate_) * double(query_.where.size());
    }
    double forecastSeconds() override;
    std::string describeForecast(double seconds) const override;
    std::string describe(const Tally& done, bool isWhole) const override {
        return describeSearched(done, isWhole);
    }
    std::string advice() override;
    std::string describeEnd(const Tally& written) const override;
    double preparationMs() const override { return estimateMs_.value_or(0); }
    void addStatistics(Json& json) const override;

protected:
    // For the estimate, unless it has one.
    void takeSample();
    std::unique_ptr<Worker> worker(Device& device) override;
    virtual Pipeline kernels() const { return query_.pipeline; }
    virtual const SpanPlan& spanPlan() const { return plan_; }
    Manifest manifestWith(const std::string& task, bool isCensus, u64 positionsPerUnit,
                          i32 firstX) const;

    SolveQuery query_;
    Estimate estimate_{};
    SolveTotals totals_;

private:
    SpanPlan plan_;
    // Nothing until there is a sample.
    std::optional<double> estimateMs_;
};

// Hands a solved batch to its collector, off the device's thread.
void post(Outbox& outbox, const std::shared_ptr<Collector>& collector, SolvedBatch solved,
          Stop& stop);
// Passes on what is finished unless `isDone`, which it returns.
bool postEnd(Outbox& outbox, const std::shared_ptr<Collector>& collector, bool isDone);

}  // namespace slime
