// `kernels --bench`: times every kernel on a small, a medium and a large 5x5 problem.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/where.h"
#include "search/device.h"

namespace slime {

struct BenchProblem {
    std::string_view name;
    // Each holds a real 5x5, so that there are matches to verify.
    Where where;
    // The plain kernels take only this many positions, since they would need hours for all.
    u64 plainPositions;
};

std::vector<BenchProblem> benchProblems(bool onGpu);

struct KernelTiming {
    const Kernel* kernel;
    u64 positions;
    u64 jobs;
    // The median time of the kernel's stage.
    double ms;
    bool verified;
    bool picked;
};

// Every kernel is checked against the reference on the first positions, and against the
// dispatcher's pick on all that it took.
void timeKernels(Device& device, const BenchProblem& problem,
                 std::span<const Kernel* const> kernels, bool useGraphs,
                 const std::function<void(const KernelTiming&)>& onTiming);

}  // namespace slime
