// The row-set scan of one column on the CPU.
#include "cpu/solve/stages.h"

#include <bit>
#include <cstring>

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

HWY_INLINE void buildSets(FilterRows filter, i32 x, u64* sets) {
    for (const FilterRow& row : std::span(filter.rows, filter.count)) {
        for (u32 word = 0; word < row.layout.wordCount(); word += kWords) {
            Words allowed;
            row.setWords(x, word, allowed);
            std::memcpy(sets + row.firstWord + word, &allowed, sizeof allowed);
        }
    }
}

HWY_INLINE void scanValue(const ColumnScan& scan, u32 height, u32 baseValue,
                          const OnPassed& onPassed) {
    const ColumnScan::Runs runs = scan.runsFor(baseValue);
    for (u32 first = 0; first * 64 < height; first += kWords) {
        Words alive;
        scan.findPassing(runs, baseValue, first, alive);
        if (!anyIn(alive)) continue;
        for (u32 i = 0; i < kWords; ++i) {
            for (u64 bits = alive[i]; bits != 0; bits &= bits - 1) {
                const u32 row = (first + i) * 64 + u32(std::countr_zero(bits));
                if (row < height) onPassed(row, baseValue);
            }
        }
    }
}

HWY_FLATTEN void scanAllValues(FilterRows filter, Column column, u64* sets,
                               const OnPassed& onPassed) {
    buildSets(filter, column.north.x, sets);
    const ColumnScan scan(filter, sets, column.north.z);
    for (u32 word = 0; word < kRowSetWords; ++word) {
        for (u64 bits = sets[word]; bits != 0; bits &= bits - 1) {
            const u32 bit = word * 64 + u32(std::countr_zero(bits));
            scanValue(scan, column.height, FilterRows::baseValueAt(bit), onPassed);
        }
    }
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {

HWY_EXPORT(scanAllValues);

void scanColumn(FilterRows filter, Column column, std::vector<u64>& sets,
                const OnPassed& onPassed) {
    sets.resize(filter.wordsPerColumn);
    HWY_DYNAMIC_DISPATCH(scanAllValues)(filter, column, sets.data(), onPassed);
}

}  // namespace slime::cpu
#endif
