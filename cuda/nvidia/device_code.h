// The kernels as nvcc compiled them. cmake/Cuda.cmake writes the source that defines these.
#pragma once

#include <span>

#include "math/integers.h"

namespace slime::gpu::vendor {

// A fatbin: machine code for each architecture, and perhaps PTX for later ones.
const void* deviceCode();

// Ascending, such as 61 for compute capability 6.1.
std::span<const u32> architectures();

}  // namespace slime::gpu::vendor
