// The emulator's stand-ins for the keywords of a GPU compiler, and its way to launch.
#pragma once

#include <string_view>

#include "scheduler.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#define __device__
#define __global__
#define __launch_bounds__(...)
#define __shared__ thread_local

inline void __syncthreads() { slime::emulator::waitForBlock(); }
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace slime::gpu::vendor {

constexpr std::string_view kBackendName = "emulated";

struct StreamHandle {};
struct EventHandle {};

template <class Kernel, class... Arguments>
void launchOn(StreamHandle /*stream*/, Kernel kernel, u32 blocks, u32 threads,
              Arguments... arguments) {
    emulator::runGrid(blocks, threads, [&] { kernel(arguments...); });
}

template <class Kernel>
u32 residentBlocks(Kernel /*kernel*/, u32 /*threads*/) {
    return 3;
}

}  // namespace slime::gpu::vendor
