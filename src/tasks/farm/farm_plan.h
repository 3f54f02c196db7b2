// The plan of `farm`: a strip is a band of rows, or a run of a list.
//
// A unit keeps the sites that reached the cutoff of its time. So its rows differ from run to run,
// but always include all that can matter, and the result is the same.
#pragma once

#include "tasks/common/match_columns.h"
#include "tasks/common/strip_plan.h"
#include "tasks/farm/farm_lister.h"

namespace slime {

class FarmPlan final : public StripPlan {
public:
    FarmPlan(StripLayout given, FarmRules asked) : StripPlan(given), rules(std::move(asked)) {
        noun = "site";
    }

    ResultHeading heading(bool fullSeeds) const override {
        refuseFullSeedsOfKnownWorlds(fullSeeds);
        return farmHeading(rules);
    }
    std::unique_ptr<Lister> lister(bool /*fullSeeds*/, ResultSink& rows) const override {
        return farmLister(rules, std::make_unique<Leaderboard>(rules.ranking), SeedsShown::searched,
                          listingThreads, rows);
    }
    bool isOrdered() const override { return false; }

    FarmRules rules;
};

}  // namespace slime
