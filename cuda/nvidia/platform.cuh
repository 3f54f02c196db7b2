// The part of CUDA's runtime that has to be seen where a kernel is launched.
#pragma once

#include <cuda_runtime.h>

#include <string_view>

#include "math/integers.h"
#include "nvidia/check.cuh"

namespace slime::gpu::vendor {

constexpr std::string_view kBackendName = "cuda";

using StreamHandle = cudaStream_t;
using EventHandle = cudaEvent_t;

template <class Kernel, class... Arguments>
void launchOn(StreamHandle stream, Kernel kernel, u32 blocks, u32 threads, Arguments... arguments) {
    kernel<<<blocks, threads, 0, stream>>>(arguments...);
    check(cudaGetLastError(), "launch a kernel");
}

// On one multiprocessor.
template <class Kernel>
u32 residentBlocks(Kernel kernel, u32 threads) {
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, int(threads), 0),
          "size a kernel");
    return u32(blocks);
}

}  // namespace slime::gpu::vendor
