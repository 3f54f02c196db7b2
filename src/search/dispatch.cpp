#include "search/dispatch.h"

#include <algorithm>
#include <cmath>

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
    if (problem.onGpu && problem.positions < kFewPositions) return kernelNamed("sieve-roots-wide");
    return kernelNamed("sieve-roots");
}

const Kernel* searchKernelFor(const Problem& problem) {
    if (!problem.onGpu) return kernelNamed("pruned-2");
    if (expectedJobs(problem) < kFewJobs) return kernelNamed("pruned-16-wide");
    // With fewer cells, more tails survive each segment, so shorter segments pay.
    if (problem.slimeCells >= 22 && expectedJobs(problem) >= kManyJobs)
        return kernelNamed("pruned-2");
    return problem.slimeCells >= 10 ? kernelNamed("pruned-4") : kernelNamed("pruned-8");
}

}  // namespace

Recipe dispatch(Recipe recipe, const Problem& problem) {
    if (recipe.roots == nullptr || recipe.roots->needsRegion() != problem.isInColumns) {
        recipe.roots = rootKernelFor(problem);
    }
    if (recipe.search == nullptr) recipe.search = searchKernelFor(problem);
    return recipe;
}

}  // namespace slime
