// The windows that hold each bin of angle.
#pragma once

#include "search/best_seeds/window_counts.h"

namespace slime::cpu {

struct BinCounts {
    const WindowCounts& operator()(u32 bin) const { return kTable[bin]; }

    // NOLINTNEXTLINE(cert-err58-cpp): it is arithmetic alone.
    static inline const std::array<WindowCounts, kBins> kTable = []() noexcept {
        std::array<WindowCounts, kBins> table{};
        for (u32 bin = 0; bin < kBins; ++bin) table[bin] = WindowCounts::ofBin(bin);
        return table;
    }();
};

}  // namespace slime::cpu
