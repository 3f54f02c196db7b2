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
constexpr u32 kReach = 2;

HWY_INLINE u32 mayBeSlime(SlimeRule rule, u64 input) {
    const u32 draw = rule.firstDraw(input);
    return u32{draw % 10 == 0} | u32{draw >= kLeastRedrawn};
}

// A line of four or more reaches two chunks to one side of each of its cells.
HWY_FLATTEN void findLines(const Axis& axis, SlimeRule rule, u64 input, std::vector<Line>& lines) {
    const auto isShort = u32{axis.length < 2 * kReach};
    for (u64 first = 0; first < axis.chunks(); first += kChunksAtOnce) {
        std::array<u64, kChunksAtOnce + 4 * kReach> terms;
        for (u32 i = 0; i < terms.size(); ++i) terms[i] = axis.term(first + i - kReach);
        std::array<u32, kChunksAtOnce> isLikely;
        for (u32 i = 0; i < kChunksAtOnce; ++i) {
            const u64 rest = input - terms[i + kReach];
            const auto mayBe = [&](u32 place) { return mayBeSlime(rule, rest + terms[i + place]); };
            isLikely[i] = isShort | (mayBe(0) & mayBe(1)) | (mayBe(3) & mayBe(4));
        }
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
