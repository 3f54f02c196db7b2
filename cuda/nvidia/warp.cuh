// Warp and block operations, for whichever of the two compilers is reading a kernel file.
#pragma once

#ifdef __CUDACC__
#include "nvidia/intrinsics.cuh"
#else
#include "nvidia/host_pass.h"
#endif
