// The second bound on a middle: a warp sums the weights of its cells in bins of angle.
#pragma once

#include "runtime/gpu.cuh"

namespace slime::gpu {

// Whole warps make each call.
struct WarpBins {
    static constexpr u32 kPairs = kBins / 2;

    __device__ void clear() {
        bins[2 * ownPair()] = bins[2 * ownPair() + 1] = 0;
        vendor::syncWarp();
    }

    __device__ void add(u32 angle, u32 weight) {
        vendor::fetchAdd(&bins[angle >> kBinShift], weight);
    }

    // Calls take(bin) for each from which an arc may weigh so much, until that returns false. The
    // bins are then empty again.
    template <class Take>
    __device__ bool forPassing(u32 least, Take take) {
        static_assert(kBinsInArc == 14 && kPairs <= kWarpWidth);
        vendor::syncWarp();
        const u32 first = bins[2 * ownPair()];
        const u32 second = bins[2 * ownPair() + 1];
        // A lane sums 16 bins from its pair on. The arcs from the second and the third lie in them.
        u32 sixteen = first + second;
        UNROLL
        for (u32 ahead = 1; ahead < 8; ahead *= 2)
            sixteen += vendor::shuffle(sixteen, (ownPair() + ahead) % kPairs);
        const u32 last = vendor::shuffle(second, (ownPair() + 7) % kPairs);
        clear();
        const u64 fromSecond = u32(vendor::ballot(sixteen - first - last >= least));
        const u64 fromThird = u32(vendor::ballot(sixteen - first - second >= least));
        for (u64 left = fromThird << kPairs | fromSecond; left != 0; left &= left - 1)
            if (!take((2 * lowestBit(left) + 1 + lowestBit(left) / kPairs) % kBins)) return false;
        return true;
    }

    __device__ static u32 ownPair() { return laneId() % kPairs; }

    alignas(8) std::array<u32, kBins> bins;
};

}  // namespace slime::gpu
