// The row-set scan of one column on the CPU.
#include "cpu/solve/stages.h"

#include <bit>

// Highway compiles the rest of this file once for each instruction set. It calls the arithmetic
// that the GPU uses, on vectors of words.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/solve/column_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace slime::cpu::HWY_NAMESPACE {
namespace {

constexpr u32 kWords = kMostWordsAtATime;
using Words = u64 __attribute__((vector_size(kWords * sizeof(u64))));

HWY_INLINE void fillWindows(const FilterRows& filter, Column column, u32 tile, u64* windows) {
    for (u32 row = 0; row < filter.windowCount; ++row) {
        const u32 words = filter.wordsPerRun(row, column.height);
        for (u32 run = 0; run < filter.rows[row].window.runs; ++run)
            for (u32 word = 0; word < words; word += kWords)
                filter.fillWindow<Words>(row, column.north, tile, run, word, windows);
    }
}

HWY_INLINE void scanValue(const FilterRows& filter, Column column, const u64* windows, u32 tile,
                          u32 index, const OnPassed& onPassed) {
    const u32 baseValue = baseValueAt(tile, index);
    std::array<BitRun, kEagerRows> runs;
    for (u32 k = 0; k < kEagerRows; ++k) {
        const u32 bit = filter.eager[k].bitFor(index);
        runs[k] = {windows + bit / 64, bit % 64};
    }
    for (u32 first = 0; first * 64 < column.height; first += kWords) {
        Words alive = ~Words{};
        for (const BitRun& run : runs) run.intersect(alive, first);
        filter.intersectRest(alive, column.at(first * 64), baseValue);
        if (!anyIn(alive)) continue;
        for (u32 i = 0; i < kWords; ++i) {
            for (u64 bits = alive[i]; bits != 0; bits &= bits - 1) {
                const u32 row = (first + i) * 64 + u32(std::countr_zero(bits));
                if (row < column.height) onPassed(row, baseValue);
            }
        }
    }
}

HWY_FLATTEN void scanAllValues(FilterRows filter, Column column, const OnPassed& onPassed) {
    std::array<u64, kWindowWords> windows{};
    for (u32 tile = 0; tile < kTilesPerColumn; ++tile) {
        fillWindows(filter, column, tile, windows.data());
        for (u32 word = 0; word < kTileValues / 64; ++word)
            for (u64 bits = windows[word]; bits != 0; bits &= bits - 1)
                scanValue(filter, column, windows.data(), tile, word * 64 + lowestBit(bits),
                          onPassed);
    }
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {

HWY_EXPORT(scanAllValues);

void scanColumn(FilterRows filter, Column column, const OnPassed& onPassed) {
    HWY_DYNAMIC_DISPATCH(scanAllValues)(filter, column, onPassed);
}

}  // namespace slime::cpu
#endif
