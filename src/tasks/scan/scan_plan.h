// The plan of a scan: a unit is consecutive strips. For the nearest matches, a whole world counts
// as one strip. The rows are `match SEED X Z FORM`, and for each strip of a count `total SEED
// MATCHES`.
#pragma once

#include "tasks/common/match_columns.h"
#include "tasks/common/strip_plan.h"

namespace slime {

struct ScanColumns : MatchColumns {
    // Its strips have copies, so a world's matches do not come in the order of x.
    bool needsSorting;
};

class ScanPlan final : public StripPlan {
public:
    ScanPlan(StripLayout given, ScanColumns columns, bool isNearest)
        : StripPlan(given), columns_(std::move(columns)) {
        if (isNearest) noun = "world";
    }
    static ScanPlan in(const Manifest& manifest);
    void addTo(Manifest& manifest) const {
        manifest.add("count", columns_.counts).add("needs_sorting", columns_.needsSorting);
    }

    ResultHeading heading(bool fullSeeds) const override {
        return columns_.inKnownWorlds(fullSeeds);
    }
    std::unique_ptr<Lister> lister(bool fullSeeds, ResultSink& rows) const override;

private:
    ScanColumns columns_;
};

}  // namespace slime
