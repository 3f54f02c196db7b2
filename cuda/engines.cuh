// The engines that a GPU makes. It must be current for these calls.
#pragma once

#include "runtime/gpu.cuh"
#include "search/device.h"

namespace slime::gpu {

std::unique_ptr<SeedSolver> makeSolver(Gpu& gpu, const Pattern& pattern, SlimeRule rule,
                                       const SolverOptions& options);
std::unique_ptr<RowJoiner> makeRowJoiner(Gpu& gpu, const Pattern& pattern, u32 arc);
std::unique_ptr<RedrawFinder> makeRedrawFinder(Gpu& gpu, const Pattern& pattern, SlimeRule rule);

struct PatternOnDevice {
    PatternOnDevice(const Gpu& gpu, const Pattern& pattern, SlimeRule rule)
        : view(PatternView::of(pattern, rule)) {
        view.cells = cells.upload(gpu.stream, pattern.cells());
        gpu.stream.wait();
    }

    Buffer<Cell> cells;
    PatternView view;
};

}  // namespace slime::gpu
