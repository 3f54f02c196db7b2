// The NVIDIA GPU that is being compiled for.
#pragma once

#include "math/integers.h"

namespace slime::gpu::vendor {

constexpr u32 kWarpWidth = 32;
#ifdef __CUDA_ARCH__
constexpr u32 kArchitecture = __CUDA_ARCH__ / 10;
#else
constexpr u32 kArchitecture = 0;
#endif
// What one multiprocessor holds at least. A gaming card has less than half of an H100's shared
// memory.
constexpr u32 kResidentThreads = kArchitecture == 75 ? 1024 : 1536;
constexpr u32 kResidentSharedKiB = [] {
    if (kArchitecture == 90 || kArchitecture == 100) return 228;
    if (kArchitecture == 80) return 164;
    if (kArchitecture == 75) return 64;
    return kArchitecture < 75 ? 96 : 100;
}();
// Instructions read them straight from constant memory.
constexpr bool kArgumentsHoldRegisters = false;
using LaneMask = u32;

}  // namespace slime::gpu::vendor
