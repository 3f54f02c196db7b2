// The part of HIP's runtime that has to be seen where a kernel is launched.
#pragma once

#include <hip/hip_runtime.h>

#include <stdexcept>
#include <string>
#include <string_view>

#include "math/integers.h"

namespace slime::gpu::vendor {

constexpr std::string_view kBackendName = "hip";

using StreamHandle = hipStream_t;
using EventHandle = hipEvent_t;

inline void check(hipError_t status, const char* action) {
    if (status == hipSuccess) return;
    // Clear the error, or the next launch would report it as its own.
    static_cast<void>(hipGetLastError());
    throw std::runtime_error(std::string("HIP could not ") + action + ": " +
                             hipGetErrorString(status));
}

template <auto kKernel, class... Arguments>
void launchOn(StreamHandle stream, u32 blocks, u32 threads, Arguments... arguments) {
    kKernel<<<blocks, threads, 0, stream>>>(arguments...);
    check(hipGetLastError(), "launch a kernel");
}

// On one compute unit.
template <auto kKernel>
u32 residentBlocks(u32 threads) {
    int blocks = 0;
    check(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kKernel, int(threads), 0),
          "size a kernel");
    return u32(blocks);
}

}  // namespace slime::gpu::vendor
