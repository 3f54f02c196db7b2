// The pipeline on the CPU.
#pragma once

#include <memory>

#include "search/solve/seed_solver.h"

namespace slime::cpu {

std::unique_ptr<Backend> makeBackend(u32 threads);

// For the rest of the process.
void avoidAvx512();

}  // namespace slime::cpu
