// `solve` for a large solid block over a tall region, an x class at a time.
#pragma once

#include "tasks/census/census_plan.h"
#include "tasks/solve/solve_task.h"

namespace slime {

class CensusTask final : public SolveTask {
public:
    // Without the row join, an x class goes to the search of each job.
    CensusTask(Devices devices, SolveQuery query, bool joinsRows, Wording wording = {})
        : SolveTask(std::move(devices), std::move(query), std::move(wording)),
          plan_(CensusPlan::of(*query_.where.region(), columnsOf(query_))),
          joinsRows_(joinsRows) {}

    const Plan& plan() const override { return plan_; }
    Manifest manifest() const override {
        return manifestWith("solve", true, 0, query_.where.region()->northWest().x);
    }
    double forecastSeconds() override;

private:
    std::unique_ptr<Worker> worker(Device& device) override;
    Pipeline kernels() const override { return joinsRows_ ? kRowJoin : query_.pipeline; }

    CensusPlan plan_;
    bool joinsRows_;
};

}  // namespace slime
