// `solve --nearest` over all seeds.
#pragma once

#include "tasks/nearest/nearest_plan.h"
#include "tasks/solve/forecast.h"
#include "tasks/solve/solve_task.h"

namespace slime {

class NearestTask final : public SolveTask {
public:
    NearestTask(Devices devices, const SolveQuery& query, Wording wording = {})
        : SolveTask(std::move(devices), withListSorted(query), std::move(wording)),
          nearest_(query.nearest),
          plan_(planFor(query_)),
          horizon_(plan_) {
        totals_.onMatch = [this](u32 unit, Position at) {
            totals_.unitsNeeded = horizon_.add(unit, at);
        };
    }

    const Plan& plan() const override { return plan_; }
    Manifest manifest() const override {
        Manifest manifest = manifestWith("nearest", false, plan_.positionsPerUnit, 0);
        plan_.addTo(manifest);
        return manifest;
    }

    double expectedShare() const override { return shareNeeded(query_, estimate_); }
    std::string describe(const Tally& /*done*/, bool /*isWhole*/) const override {
        return describeOutward(nearest_);
    }

private:
    const SpanPlan& spanPlan() const override { return plan_; }

    static SolveQuery withListSorted(SolveQuery query) {
        if (query.where.positions() == nullptr) return query;
        std::vector<Position> list = *query.where.positions();
        std::ranges::sort(list, {}, [&](Position at) { return query.nearest.rankOf(at); });
        query.where = Where(std::move(list));
        return query;
    }

    static NearestPlan planFor(const SolveQuery& query) {
        const Region* region = query.where.region();
        if (region == nullptr)
            return {query.nearest,
                    {},
                    query.where.size(),
                    SpanPlan::of(query).positionsPerUnit,
                    columnsOf(query)};
        return {query.nearest, region->outline(), region->size(),
                positionsPerShortUnit(query.pattern()), columnsOf(query)};
    }

    Nearest nearest_;
    NearestPlan plan_;
    Horizon horizon_;
};

}  // namespace slime
