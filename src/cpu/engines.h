// The engines that the CPU makes.
#pragma once

#include "core/thread_pool.h"
#include "search/device.h"

namespace slime::cpu {

std::unique_ptr<SeedSolver> makeSolver(ThreadPool& pool, const Pattern& pattern, SlimeRule rule,
                                       const SolverOptions& options);
std::unique_ptr<RedrawFinder> makeRedrawFinder(ThreadPool& pool, const Pattern& pattern,
                                               SlimeRule rule);

}  // namespace slime::cpu
