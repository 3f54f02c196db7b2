// The usual plan of `solve`: runs of positions, in the order of the results.
#pragma once

#include "io/journal/manifest.h"
#include "run/plan.h"
#include "tasks/solve/solve_query.h"

namespace slime {

class SolvePlan final : public Plan {
public:
    SolvePlan(u64 positionCount, u64 perUnit, bool counts)
        : Plan(u32(divideRoundingUp(positionCount, perUnit)), positionCount),
          positionsPerUnit(perUnit),
          counts_(counts) {}
    static SolvePlan of(const SolveQuery& query);

    Span spanOf(u32 unit) const {
        const u64 first = unit * positionsPerUnit;
        return {first, std::min(positionsPerUnit, positions - first)};
    }

    std::unique_ptr<Printer> printer(const ResultStyle& style, Output& output) const override;
    std::string describe(u32 first, u32 last) const override;

    u64 positionsPerUnit;

private:
    bool counts_;
};

// For a manifest: a region's shape and corners, or the number and checksum of a list's positions.
std::string identityOf(const Where& where);

}  // namespace slime
