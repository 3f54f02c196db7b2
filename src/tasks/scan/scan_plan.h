// The plan of a scan: a unit is consecutive strips. For the nearest matches, a whole world counts
// as one strip. The rows are `match SEED X Z FORM`, and for each strip of a count `total SEED
// MATCHES`.
#pragma once

#include "core/region.h"
#include "io/journal/manifest.h"
#include "run/plan.h"

namespace slime {

struct ScanLayout {
    u64 worlds;
    u64 stripsPerWorld;
    u64 stripsPerUnit;
    // In all the worlds.
    u64 positions;
    bool counts;
    bool isNearest;
    // Its strips have copies, so a world's matches do not come in the order of x.
    bool needsSorting;
    std::vector<std::string> formNames;

    u64 strips() const { return worlds * stripsPerWorld; }
};

class ScanPlan final : public Plan {
public:
    explicit ScanPlan(ScanLayout given)
        : Plan(u32(divideRoundingUp(given.strips(), given.stripsPerUnit)), given.positions),
          layout(std::move(given)) {
        if (layout.isNearest) noun = "world";
    }
    static ScanLayout layoutIn(const Manifest& manifest);
    void addTo(Manifest& manifest) const;

    Span stripsOf(u32 firstUnit, u32 lastUnit) const {
        const u64 first = firstUnit * layout.stripsPerUnit;
        return {first, std::min((lastUnit + 1) * layout.stripsPerUnit, layout.strips()) - first};
    }

    std::unique_ptr<Printer> printer(const ResultStyle& style, Output& output) const override;
    std::string describe(u32 first, u32 last) const override;

    ScanLayout layout;
};

// Throws if the style does not go with known worlds.
void refuseForScans(const ResultStyle& style, bool counts);

}  // namespace slime
