// How many angles lie in each of 16 *windows*. A window holds every arc that starts in one
// sixteenth of the circle, so the fullest one bounds the slime chunks of all of a middle's seeds.
#pragma once

#include "search/best_seeds/seed_search.h"

namespace slime {

constexpr u32 kWindows = 16;
constexpr u32 kBinsInWindow = kBinsInArc + kBins / kWindows - 1;

// A byte for each window.
struct alignas(16) WindowCounts {
    static constexpr u32 kWords = kWindows / 4;
    static constexpr u32 kEachByte = 0x01010101;

    // On a CPU they must stay in one register.
#if defined(__CUDA_ARCH__)
    u32 words[kWords];

    __device__ void operator+=(const WindowCounts& other) {
        for (u32 i = 0; i < kWords; ++i) words[i] += other.words[i];
    }
    __device__ void operator-=(const WindowCounts& other) {
        for (u32 i = 0; i < kWords; ++i) words[i] -= other.words[i];
    }
#else
    u32 words __attribute__((vector_size(16)));

    HOST_DEVICE void operator+=(const WindowCounts& other) { words += other.words; }
    HOST_DEVICE void operator-=(const WindowCounts& other) { words -= other.words; }
#endif

    HOST_DEVICE static WindowCounts all(u32 count) {
        WindowCounts counts{};
        for (u32 i = 0; i < kWords; ++i) counts.words[i] = count * kEachByte;
        return counts;
    }

    // Of one angle in this bin.
    HOST_DEVICE static WindowCounts ofBin(u32 bin) {
        WindowCounts counts{};
        UNROLL
        for (u32 window = 0; window < kWindows; ++window) {
            const bool isInside = (bin - window * (kBins / kWindows)) % kBins < kBinsInWindow;
            counts.words[window / 4] |= u32{isInside} << window % 4 * 8;
        }
        return counts;
    }

    HOST_DEVICE bool anyReaches128() const {
        return ((words[0] | words[1] | words[2] | words[3]) & 128 * kEachByte) != 0;
    }

    HOST_DEVICE u32 fullest() const {
        u32 most = 0;
        UNROLL
        for (u32 window = 0; window < kWindows; ++window)
            most = std::max(most, words[window / 4] >> window % 4 * 8 & 0xFF);
        return most;
    }
};

}  // namespace slime
