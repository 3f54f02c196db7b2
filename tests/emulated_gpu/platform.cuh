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

template <auto kKernel, class... Arguments>
void launchOn(StreamHandle /*stream*/, u32 blocks, u32 threads, Arguments... arguments) {
    emulator::runGrid(blocks, threads, [&] { kKernel(arguments...); });
}

template <auto kKernel>
u32 residentBlocks(u32 /*threads*/) {
    return 3;
}

}  // namespace slime::gpu::vendor
