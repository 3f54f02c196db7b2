// Turns a failed CUDA call into an exception.
#pragma once

#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

namespace slime::gpu::vendor {

inline void check(cudaError_t status, const char* action) {
    if (status == cudaSuccess) return;
    // Clear the error, or the next launch would report it as its own.
    static_cast<void>(cudaGetLastError());
    throw std::runtime_error(std::string("CUDA could not ") + action + ": " +
                             cudaGetErrorString(status));
}

}  // namespace slime::gpu::vendor
