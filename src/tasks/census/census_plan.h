// A census has a unit for each x class, counted from the region's west side. Those go by first
// draws alone, and are followed by the redraw units, each with some gaining inputs over the whole
// region.
#pragma once

#include "tasks/solve/solve_plan.h"

namespace slime {

constexpr u64 kShortestCensus = u64{1} << 20;
constexpr u32 kRedrawUnits = 256;

// Solid blocks of 5x4 or more, over a region at least kShortestCensus tall.
bool canBeCensus(const Forms& forms, const Where& where);

class CensusPlan final : public Plan {
public:
    CensusPlan(u64 positionCount, u32 unitCount, i32 firstX, MatchColumns columns)
        : Plan(unitCount, positionCount), firstX_(firstX), columns_(std::move(columns)) {}
    static CensusPlan of(const Region& region, MatchColumns columns);

    bool isRedrawUnit(u32 unit) const { return unit + kRedrawUnits >= units; }
    static std::vector<Span> spansOf(const Region& region, u32 xClass);
    // The same positions, as batches for the row join.
    static std::vector<Batch> tallBatchesOf(const Where& where, u32 xClass, bool forGpu);
    std::span<const u64> inputsOf(u32 redrawUnit, SlimeRule rule) const;

    ResultHeading heading(bool fullSeeds) const override {
        return columns_.overAllSeeds(fullSeeds);
    }
    std::unique_ptr<Lister> lister(bool fullSeeds, ResultSink& rows) const override;
    bool isOrdered() const override { return false; }
    std::string describe(u32 first, u32 last) const override;
    u32 kindOf(u32 unit) const override { return isRedrawUnit(unit) ? 1 : 0; }
    std::vector<u32> deal(u32 shardCount) const override;
    std::vector<u32> unitsOf(Shard shard) const override;

private:
    i32 firstX_;
    MatchColumns columns_;
};

}  // namespace slime
