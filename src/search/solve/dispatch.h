// Picks the kernels for a shape from its size and shape. docs/performance.md has the measurements
// behind the thresholds.
#pragma once

#include "search/solve/pipeline.h"

namespace slime {

struct BatchShape {
    u64 positions;
    u32 slimeCells;
    bool isInColumns;
    Hardware hardware;
};

// Fills in the kernels that the pipeline leaves open, or names but that cannot take the shape.
// It offers only those that fit the hardware, and throws if a stage has none.
Pipeline dispatch(Pipeline pipeline, const BatchShape& shape);

}  // namespace slime
