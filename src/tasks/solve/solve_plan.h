// Cuts a query into units of work. The cuts depend on the query alone, and run directories store
// units by number, so a change here needs a new format version.
#pragma once

#include "core/where.h"

namespace slime {

constexpr u32 kMaxUnits = 1U << 20;
constexpr u64 kShortestCensus = u64{1} << 20;
constexpr u32 kRedrawUnits = 256;

// An *ordered* plan has runs of positions, in the order of the results.
//
// A *census* has a unit for each x class, counted from the region's west side. Those go by first
// draws alone, and are followed by the redraw units, each with some gaining inputs over the whole
// region.
struct PlanOutline {
    bool isCensus;
    u64 positions;
    u32 units;
    // For an ordered plan.
    u64 positionsPerUnit;
    // For a census.
    i32 firstX;

    bool isRedrawUnit(u32 unit) const { return isCensus && unit + kRedrawUnits >= units; }
};

// A solid block of 5x5 or more, over a region at least kShortestCensus tall.
bool isCensus(const Pattern& pattern, const Where& where);

class Plan {
public:
    Plan(const Pattern& pattern, const Where& where);

    const PlanOutline& outline() const { return outline_; }

    // None for a redraw unit.
    std::vector<Span> spansOf(u32 unit) const;
    // The same positions of an x class, as batches for the row join.
    std::vector<Stretch> tallStretchesOf(u32 unit) const;
    RedrawBatch redrawsOf(u32 unit) const;

private:
    const Where& where_;
    PlanOutline outline_{};
};

}  // namespace slime
