// The windows that hold each bin of angle, in shared memory.
#pragma once

#include "runtime/gpu.cuh"

namespace slime::gpu {

// Eight lanes read at a time, and each has a copy in banks of its own.
struct BinCounts {
    static constexpr u32 kCopies = 8;

    // The block must then wait.
    __device__ void fill() {
        for (u32 i = threadIdx.x; i < table.size(); i += kBlockThreads)
            table[i] = WindowCounts::ofBin(i / kCopies);
    }

    __device__ auto lookup() const {
        return [own = &table[threadIdx.x % kCopies]](u32 bin) { return own[bin * kCopies]; };
    }

    std::array<WindowCounts, kBins * kCopies> table;
};

}  // namespace slime::gpu
