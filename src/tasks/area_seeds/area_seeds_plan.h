// The plan of a search of all seeds in an area. Its first lots are those of a short hunt, a unit
// each, whose rows set the cutoff. Each further lot is so many consecutive roots of one tile.
#pragma once

#include <numeric>

#include "tasks/best_seeds/root_plan.h"

namespace slime {

constexpr u32 kTileLotRoots = 2048;
constexpr u32 kLotsAtTile = kRootCount / kTileLotRoots;

class AreaSeedsPlan final : public RootPlan {
public:
    AreaSeedsPlan(u64 lots, u32 hunted, FarmRules asked)
        : RootPlan(hunted + u32(divideRoundingUp(lots - hunted, lotsPerUnit(lots, hunted))), lots,
                   std::move(asked)),
          huntLots(hunted) {
        slowShare = double(hunted) / double(lots);
    }

    // No shard is quick without the cutoff, so each has the whole hunt.
    std::vector<u32> unitsOf(Shard shard) const override {
        std::vector<u32> own(huntLots);
        std::iota(own.begin(), own.end(), 0U);
        std::ranges::copy_if(Plan::unitsOf(shard), std::back_inserter(own),
                             [&](u32 unit) { return unit >= huntLots; });
        return own;
    }

    u32 huntLots;

private:
    static u64 lotsPerUnit(u64 lots, u32 hunted) {
        return divideRoundingUp(lots, kMaxUnits - hunted);
    }
    u64 lotsBefore(u32 unit) const override {
        return unit < huntLots ? unit
                               : huntLots + (unit - huntLots) * lotsPerUnit(positions, huntLots);
    }
};

}  // namespace slime
