#include "search/solve/dispatch.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "math/slime_rule.h"

namespace slime {
namespace {

// Below these, one warp for each item leaves most of a GPU idle.
constexpr u64 kFewPositions = 1024;
constexpr double kFewJobs = 1024;

const Kernel* rootKernelFor(const BatchShape& shape) {
    if (shape.isInColumns) return kernelNamed("row-set-roots");
    if (shape.gridPays) return kernelNamed("grid-roots");
    if (shape.hardware.isGpu && shape.positions < kFewPositions)
        return kernelNamed("sieve-roots-wide");
    return kernelNamed("sieve-roots");
}

const Kernel* searchKernelFor(const BatchShape& shape) {
    if (shape.hardware.isGpu &&
        double(shape.positions) * expectedRoots(shape.slimeCells) < kFewJobs)
        return kernelNamed("pruned-16-wide");
    return kernelNamed("pruned-slide");
}

// The best one if it fits, or else the last that does. The plain ones come first in the registry.
const Kernel* fitting(const Kernel* best, Hardware hardware) {
    if (best->fits(hardware)) return best;
    const Kernel* other = nullptr;
    for (const Kernel& kernel : kKernels) {
        const bool takesSameWork = kernel.stage == best->stage &&
                                   kernel.needsRegion() == best->needsRegion() &&
                                   !kernel.needsCensus();
        if (takesSameWork && kernel.fits(hardware)) other = &kernel;
    }
    if (other == nullptr)
        throw std::runtime_error("the GPU has too little shared memory for any kernel");
    return other;
}

}  // namespace

double expectedRoots(u32 slimeCells) {
    return std::max(std::ldexp(double(kRootCount), -int(slimeCells)), 1.0);
}

Pipeline dispatch(Pipeline pipeline, const BatchShape& shape) {
    if (pipeline.roots == nullptr || pipeline.roots->needsRegion() != shape.isInColumns)
        pipeline.roots = fitting(rootKernelFor(shape), shape.hardware);
    if (pipeline.search == nullptr || pipeline.search->needsCensus())
        pipeline.search = fitting(searchKernelFor(shape), shape.hardware);
    return pipeline;
}

}  // namespace slime
