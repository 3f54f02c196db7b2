// Picks the kernels for a problem from its size and shape. docs/performance.md has the measurements
// behind the thresholds.
#pragma once

#include "search/solve/pipeline.h"

namespace slime {

struct Problem {
    u64 positions;
    u32 slimeCells;
    bool isInColumns;
    Hardware hardware;
};

// Fills in the kernels that the recipe leaves open, or names but that cannot take the problem.
// It offers only those that fit the hardware, and throws if a stage has none.
Recipe dispatch(Recipe recipe, const Problem& problem);

}  // namespace slime
