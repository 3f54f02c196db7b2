// How many angles lie in each of 16 *windows*. A window holds every arc that starts in a few bins,
// so its count bounds the slime chunks of all the seeds with those arcs.
#pragma once

#include "search/best_seeds/seed_search.h"

namespace slime {

constexpr u32 kWindows = 16;
constexpr u32 kQuadrants = 4;

// The bins from one to the next. Wide windows go round the circle, and narrow ones over its first
// quadrant.
enum class Windows : u8 { wide = kBins / kWindows, narrow = kBins / kQuadrants / kWindows };

// A byte for each window. Those of one quadrant of wide ones have the same place in each word.
struct alignas(16) WindowCounts {
    static constexpr u32 kWords = kWindows / 4;
    static constexpr u32 kEachByte = 0x01010101;

    // On a CPU they must stay in one register.
#if defined(__CUDA_ARCH__)
    using Words = std::array<u32, kWords>;

    __device__ void operator+=(const WindowCounts& other) {
        for (u32 i = 0; i < kWords; ++i) words[i] += other.words[i];
    }
    __device__ void operator-=(const WindowCounts& other) {
        for (u32 i = 0; i < kWords; ++i) words[i] -= other.words[i];
    }
#else
    using Words = u32 __attribute__((vector_size(16)));

    HOST_DEVICE void operator+=(const WindowCounts& other) { words += other.words; }
    HOST_DEVICE void operator-=(const WindowCounts& other) { words -= other.words; }
#endif

    Words words;

    HOST_DEVICE static WindowCounts all(u32 count) {
        const u32 word = count * kEachByte;
        return {Words{word, word, word, word}};
    }

    // Of one angle in this bin.
    HOST_DEVICE static WindowCounts ofBin(u32 bin, Windows windows) {
        WindowCounts counts{};
        UNROLL
        for (u32 window = 0; window < kWindows; ++window) {
            const bool isInside =
                (bin - window * u32(windows)) % kBins < u32(windows) + kBinsInArc - 1;
            counts.words[window % kWords] |= u32{isInside} << window / kWords * 8;
        }
        return counts;
    }

    HOST_DEVICE WindowCounts inBytes() const { return *this; }

    // The top bit of a byte is set if a count at that place of a word reaches 128.
    HOST_DEVICE u32 merged() const { return words[0] | words[1] | words[2] | words[3]; }

    // Makes the compiler work them out here, and not where they are next used.
    HOST_DEVICE void pin() {
#if defined(__CUDA_ARCH__)
        for (u32& word : words) asm volatile("" : "+r"(word));
#endif
    }

    HOST_DEVICE u32 fullest() const {
        u32 most = 0;
        UNROLL
        for (u32 window = 0; window < kWindows; ++window)
            most = std::max(most, words[window / 4] >> window % 4 * 8 & 0xFF);
        return most;
    }
};

// The same in half the memory, for up to 15 angles.
struct alignas(8) WindowNibbles {
    static constexpr u32 kWords = WindowCounts::kWords / 2;

    std::array<u32, kWords> words;

    HOST_DEVICE static WindowNibbles ofBin(u32 bin, Windows windows) {
        const WindowCounts bytes = WindowCounts::ofBin(bin, windows);
        return {{bytes.words[0] | bytes.words[1] << 4, bytes.words[2] | bytes.words[3] << 4}};
    }

    HOST_DEVICE void operator+=(const WindowNibbles& other) {
        for (u32 i = 0; i < kWords; ++i) words[i] += other.words[i];
    }

    HOST_DEVICE WindowCounts inBytes() const {
        WindowCounts bytes{};
        UNROLL
        for (u32 i = 0; i < WindowCounts::kWords; ++i)
            bytes.words[i] = words[i / 2] >> i % 2 * 4 & 15 * WindowCounts::kEachByte;
        return bytes;
    }
};

// Looks a bin up, on the host.
template <Windows kKind>
struct CountsOfBins {
    WindowCounts operator()(u32 bin) const { return kTable[bin]; }

    // NOLINTNEXTLINE(cert-err58-cpp): it is arithmetic alone.
    static inline const std::array<WindowCounts, kBins> kTable = []() noexcept {
        std::array<WindowCounts, kBins> table{};
        for (u32 bin = 0; bin < kBins; ++bin) table[bin] = WindowCounts::ofBin(bin, kKind);
        return table;
    }();
};

}  // namespace slime
