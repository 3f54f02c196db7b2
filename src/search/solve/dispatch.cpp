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
// Below this the slowest job sets the time, and shorter segments even the jobs out.
constexpr double kManyJobs = 16384;

// The real count stays on the device. Roots cluster, so large patterns keep about one a position.
double expectedJobs(const Problem& problem) {
    const double independent = std::ldexp(double(kRootCount), -int(problem.slimeCells));
    return double(problem.positions) * std::max(independent, 1.0);
}

const Kernel* rootKernelFor(const Problem& problem) {
    if (problem.isInColumns) return kernelNamed("row-set-roots");
    if (problem.hardware.isGpu && problem.positions < kFewPositions)
        return kernelNamed("sieve-roots-wide");
    return kernelNamed("sieve-roots");
}

const Kernel* searchKernelFor(const Problem& problem) {
    if (!problem.hardware.isGpu) return kernelNamed("pruned-2");
    if (expectedJobs(problem) < kFewJobs) return kernelNamed("pruned-16-wide");
    // With fewer cells, more tails survive each segment, so shorter segments pay.
    if (problem.slimeCells >= 22 && expectedJobs(problem) >= kManyJobs)
        return kernelNamed("pruned-2");
    return problem.slimeCells >= 10 ? kernelNamed("pruned-4") : kernelNamed("pruned-8");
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

Recipe dispatch(Recipe recipe, const Problem& problem) {
    if (recipe.roots == nullptr || recipe.roots->needsRegion() != problem.isInColumns) {
        recipe.roots = fitting(rootKernelFor(problem), problem.hardware);
    }
    if (recipe.search == nullptr || recipe.search->needsCensus())
        recipe.search = fitting(searchKernelFor(problem), problem.hardware);
    return recipe;
}

}  // namespace slime
