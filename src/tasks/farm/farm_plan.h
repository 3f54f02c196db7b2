// The plan of `farm`: a strip is a band of rows, or a run of a list.
//
// A unit keeps the sites that reached the cutoff of its time. So its rows differ from run to run,
// but always include all that can matter, and the result is the same.
#pragma once

#include "tasks/farm/farm_printer.h"
#include "tasks/solve/solve_printer.h"
#include "tasks/strip_plan.h"

namespace slime {

class FarmPlan final : public StripPlan {
public:
    FarmPlan(StripLayout given, FarmRules asked) : StripPlan(given), rules(std::move(asked)) {
        noun = "site";
    }

    std::unique_ptr<Printer> printer(const ResultStyle& style, Output& output) const override {
        refuseForKnownWorlds(style);
        return farmPrinter(style, rules, std::make_unique<Leaderboard>(rules.ranking), output);
    }
    bool isOrdered() const override { return false; }

    FarmRules rules;
};

}  // namespace slime
