// The plan of a hunt. Later units have more lots, so that there are enough for a week of one GPU.
#pragma once

#include "tasks/best_seeds/root_plan.h"

namespace slime {

class HuntPlan final : public RootPlan {
public:
    HuntPlan(u64 lots, FarmRules asked)
        : RootPlan(ownerOf(lots - 1, kMaxUnits, firstLotOf) + 1,
                   std::min(lots, firstLotOf(kMaxUnits)), std::move(asked)) {
        isOpenEnded = true;
    }

private:
    static u64 firstLotOf(u32 unit) {
        constexpr u32 kUnitsOfOneSize = 4096;
        const u64 extra = unit / kUnitsOfOneSize;
        return unit + extra * (unit % kUnitsOfOneSize) +
               kUnitsOfOneSize * (extra * extra - extra) / 2;
    }
    u64 lotsBefore(u32 unit) const override { return firstLotOf(unit); }
};

}  // namespace slime
