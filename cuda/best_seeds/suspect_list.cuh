// Shares the suspects of a block's walks out among its threads, since a few walks have most of
// them.
#pragma once

#include "runtime/gpu.cuh"

namespace slime::gpu {

struct SuspectList {
    struct Entry {
        u32 thread;
        u32 suspect;
    };

    // From a bit for each of this thread's. Waits for the whole block, and returns how many it has.
    __device__ u32 fill(u64 own) {
        const BlockSum sum = vendor::scanBlock(bitCount(own));
        ofThread[threadIdx.x] = own;
        before[threadIdx.x] = u32(sum.before);
        __syncthreads();
        return u32(sum.total);
    }

    __device__ Entry operator[](u32 i) const {
        const u32 thread = ownerOf(i, kBlockThreads, [&](u32 other) { return before[other]; });
        u64 left = ofThread[thread];
        for (u32 skipped = before[thread]; skipped < i; ++skipped) left &= left - 1;
        return {thread, lowestBit(left)};
    }

    std::array<u64, kBlockThreads> ofThread;
    std::array<u32, kBlockThreads> before;
};

// The whole warp calls take(firstMiddle, step) for each step of each lane, until that returns
// false. Neighbouring lanes may have the quadrants of one lap, and then share their steps.
template <class Take>
__device__ bool forEachStep(u32 firstMiddle, u32 steps, Take take) {
    u32 lastFirst = ~0U;
    u32 taken = 0;
    for (LaneMask lanes = vendor::ballot(steps != 0); lanes != 0; lanes &= lanes - 1) {
        const u32 first = vendor::shuffle(firstMiddle, lowestBit(lanes));
        if (first != lastFirst) taken = 0;
        lastFirst = first;
        const u32 fresh = vendor::shuffle(steps, lowestBit(lanes)) & ~taken;
        taken |= fresh;
        for (u32 left = fresh; left != 0; left &= left - 1)
            if (!take(first, lowestBit(left))) return false;
    }
    return true;
}

}  // namespace slime::gpu
