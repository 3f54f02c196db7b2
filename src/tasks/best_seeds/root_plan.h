// The plan of a search of all seeds for a farm. A *lot* is some roots at some sites, and a unit is
// consecutive lots. As in known worlds, a unit keeps what reached the cutoff of its time.
#pragma once

#include "core/region.h"
#include "tasks/best_seeds/seed_board.h"
#include "tasks/farm/farm_lister.h"

namespace slime {

// Its positions are its lots, which users know as parts.
class RootPlan : public Plan {
public:
    RootPlan(u32 unitCount, u64 lots, FarmRules asked)
        : Plan(unitCount, lots), rules(std::move(asked)) {
        noun = "part";
    }

    ResultHeading heading(bool /*fullSeeds*/) const override { return farmHeading(rules); }
    std::unique_ptr<Lister> lister(bool fullSeeds, ResultSink& rows) const override {
        auto board = std::make_unique<SeedBoard>(rules);
        for (const Site& site : unsavedRows()) board->add(site);
        return farmLister(rules, std::move(board),
                          fullSeeds ? SeedsShown::rolled : SeedsShown::firstFull, listingThreads,
                          rows);
    }
    bool isOrdered() const override { return false; }

    std::string describe(u32 first, u32 last) const override {
        return "parts " + rangeText(i64(lotsBefore(first) + 1), i64(endOf(last)));
    }

    Span lotsOf(u32 unit) const { return {lotsBefore(unit), endOf(unit) - lotsBefore(unit)}; }

    FarmRules rules;
    // Those that belong to the result although no unit has them yet.
    std::function<std::vector<Site>()> unsavedRows = [] { return std::vector<Site>(); };

private:
    virtual u64 lotsBefore(u32 unit) const = 0;
    u64 endOf(u32 unit) const { return std::min(lotsBefore(unit + 1), positions); }
};

// A lot is so many roots of one site. The richest lot of every site comes first.
constexpr u32 kLotRoots = 8192;
constexpr u32 kLotsAtSite = kRootCount / kLotRoots;

class BestSeedsPlan final : public RootPlan {
public:
    BestSeedsPlan(u64 lots, FarmRules asked)
        : RootPlan(u32(divideRoundingUp(lots, lotsPerUnit(lots))), lots, std::move(asked)) {
        slowShare = 2.0 / kLotsAtSite;
    }

private:
    static u64 lotsPerUnit(u64 lots) { return divideRoundingUp(lots, kMaxUnits); }
    u64 lotsBefore(u32 unit) const override { return unit * lotsPerUnit(positions); }
};

}  // namespace slime
