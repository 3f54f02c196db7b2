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

    // The shuffle keeps the compiler from working the lane's copy out again at every lookup.
    __device__ auto lookup() const {
        const u32 offset =
            vendor::shuffle(u32(laneId() % kCopies * sizeof(WindowCounts)), laneId());
        return [own = reinterpret_cast<const WindowCounts*>(
                    reinterpret_cast<const std::byte*>(this) + offset)](u32 bin) {
            return own[bin * kCopies];
        };
    }

    std::array<WindowCounts, kBins * kCopies> table;
};

}  // namespace slime::gpu
