// The plan of `farm`: a strip is a band of rows, or a run of a list. Its rows are `site SEED X Z
// SCORE`.
//
// A unit keeps the sites that reached the cutoff of its time. So its rows differ from run to run,
// but always include all that can matter, and the result is the same.
#pragma once

#include "tasks/farm/farm_query.h"
#include "tasks/strip_plan.h"

namespace slime {

class FarmPlan final : public StripPlan {
public:
    FarmPlan(StripLayout given, FarmRules asked) : StripPlan(given), rules(std::move(asked)) {
        noun = "site";
    }
    static FarmPlan in(const Manifest& manifest);
    void addTo(Manifest& manifest) const;

    std::unique_ptr<Printer> printer(const ResultStyle& style, Output& output) const override;
    bool isOrdered() const override { return false; }

    FarmRules rules;
};

}  // namespace slime
