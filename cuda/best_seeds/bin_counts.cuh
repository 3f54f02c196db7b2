// The windows that hold each bin of angle, in shared memory.
#pragma once

#include "runtime/gpu.cuh"

namespace slime::gpu {

// The lanes that read at one time each have a copy in banks of its own.
template <class Counts>
struct BinCounts {
    static constexpr u32 kCopies = 128 / sizeof(Counts);

    // The block must then wait.
    __device__ void fill(Windows windows) {
        for (u32 i = threadIdx.x; i < table.size(); i += kBlockThreads)
            table[i] = Counts::ofBin(i / kCopies, windows);
    }

    // The shuffles hide both numbers from the compiler. It then finds an address with one
    // multiplication, on units that the walk leaves idle, and keeps the lane's copy in a register.
    __device__ auto lookup() const {
        const Counts* own = table.data() + vendor::shuffle(laneId() % kCopies, laneId());
        const u32 stride = vendor::shuffle(u32{kCopies * sizeof(Counts)}, laneId());
        return [bytes = reinterpret_cast<const std::byte*>(own), stride](u32 bin) {
            return *reinterpret_cast<const Counts*>(bytes + size_t{bin} * stride);
        };
    }

    std::array<Counts, kBins * kCopies> table;
};

}  // namespace slime::gpu
