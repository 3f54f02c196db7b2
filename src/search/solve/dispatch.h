// Picks the kernels for a batch from its size and shape. docs/internals/performance.md has the
// measurements behind the thresholds.
#pragma once

#include "core/batch.h"
#include "search/solve/cell_grid.h"
#include "search/solve/pipeline.h"

namespace slime {

struct BatchShape {
    u64 positions;
    u32 slimeCells;
    bool isInColumns;
    Hardware hardware;
    bool gridPays = false;
};

inline BatchShape shapeOf(const Batch& batch, const Pattern& pattern, const CellGrid& grid,
                          Hardware hardware) {
    return {batch.size(), u32(pattern.slime().size()), !batch.columns.empty(), hardware,
            grid.pays()};
}

// At one position, since the real count stays on the device. Roots cluster, so large patterns keep
// about one.
double expectedRoots(u32 slimeCells);

// Fills in the kernels that the pipeline leaves open, or names but that cannot take the batch.
// It offers only those that fit the hardware, and throws if a stage has none.
Pipeline dispatch(Pipeline pipeline, const BatchShape& shape);

}  // namespace slime
