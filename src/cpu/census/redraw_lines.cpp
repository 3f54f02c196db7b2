// The lines of a block that a gaining input completes, along one axis, on the CPU.
#include "cpu/census/redraw_lines.h"

#include <algorithm>
#include <array>

// Highway compiles the rest of this file once for each instruction set, and the compiler turns the
// loops of a fixed length into vectors.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/census/redraw_lines.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace slime::cpu::HWY_NAMESPACE {
namespace {

constexpr u32 kChunksAtOnce = 64;

HWY_FLATTEN void findLines(const Axis& axis, SlimeRule rule, u64 input, std::vector<Line>& lines) {
    for (u64 first = 0; first < axis.chunks(); first += kChunksAtOnce) {
        std::array<u64, kChunksAtOnce + 4 * Axis::kReach> terms;
        for (u32 i = 0; i < terms.size(); ++i) terms[i] = axis.term(first + i - Axis::kReach);
        std::array<u32, kChunksAtOnce> isLikely;
        for (u32 i = 0; i < kChunksAtOnce; ++i)
            isLikely[i] = u32{axis.mayHaveLine(rule, input, &terms[i])};
        u64 likely = 0;
        for (u64 i = 0; i < kChunksAtOnce; ++i) likely |= u64{isLikely[i]} << i;
        for (; likely != 0 && first + lowestBit(likely) < axis.chunks(); likely &= likely - 1)
            axis.forEachLine(rule, input, first + lowestBit(likely),
                             [&](Line line) { lines.push_back(line); });
    }
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {

HWY_EXPORT(findLines);

std::vector<Line> linesAlong(const Axis& axis, SlimeRule rule, u64 input) {
    std::vector<Line> lines;
    HWY_DYNAMIC_DISPATCH(findLines)(axis, rule, input, lines);
    return lines;
}

}  // namespace slime::cpu
#endif
