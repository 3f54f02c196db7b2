// The tuned search of one job on the CPU.
#include "cpu/solve/stages.h"

#include <array>
#include <bit>

#include "search/solve/top_search.h"

// Highway compiles the rest of this file once for each instruction set. The loops over mask numbers
// call the arithmetic that the GPU uses, and the compiler turns them into vectors.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/solve/pruned_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace slime::cpu::HWY_NAMESPACE {
namespace {

using CellAngles = std::array<CellAngle, kMaxFilterCells>;
using TailMasks = std::array<u32, kTailMasks>;

HWY_INLINE void applyPair(SlimeRule rule, CellPair pair, const FilterTables& tables,
                          TailMasks& alive) {
    TailMasks entries;
    TailMasks allowed;
    for (u32 mask = 0; mask < kTailMasks; ++mask) entries[mask] = tailEntry(rule, pair, mask);
    // Single loads beat a gather instruction, which took 60% of the search. Volatile keeps them
    // single.
    const volatile u32* entry = entries.data();
#pragma GCC unroll 16
    for (u32 mask = 0; mask < kTailMasks; ++mask) allowed[mask] = tables.tails[entry[mask]];
    for (u32 mask = 0; mask < kTailMasks; ++mask)
        alive[mask] &= rotateRight(allowed[mask], tailRotation(pair, mask));
}

// Pairs each steady cell with the first one of its quadrant.
HWY_INLINE TailMasks filterTails(SlimeRule rule, const CellAngles& cells, u32 count,
                                 Segment segment, const FilterTables& tables) {
    TailMasks alive;
    alive.fill(~0U);
    std::array<u32, 4> quadrantCells{};
    for (u32 cell = 0; cell < count; ++cell)
        quadrantCells[segment.quadrant(cells[cell])] |= u32{segment.isSteady(cells[cell])} << cell;
    u32 pairs = 0;
    for (const u32 members : quadrantCells) {
        for (u32 rest = members & (members - 1); rest != 0 && pairs < kMaxPairs; rest &= rest - 1) {
            const CellAngle from = cells[size_t(std::countr_zero(members))];
            applyPair(rule, pairUp(rule, segment, from, cells[size_t(std::countr_zero(rest))]),
                      tables, alive);
            ++pairs;
        }
    }
    return alive;
}

void search(const TabulatedPlacement& placed, const Job& job, const FilterTables& tables,
            u32 segments, const SearchTarget& target, HitSink& sink) {
    const u32 count = placed.pattern.filterCount();
    const SlimeRule rule = placed.pattern.rule;
    CellAngles cells;
    for (u32 cell = 0; cell < kMaxFilterCells; ++cell)
        cells[cell] = cellAngle(placed, job.root, cell);
    TopSearch tops(placed, job, target, sink);
    const u32 length = kQuadrantLength / segments;
    for (u32 begin = 0; begin < kQuadrantLength; begin += length) {
        const Segment segment{begin, length};
        const TailMasks alive = filterTails(rule, cells, count, segment, tables);
        for (u32 mask = 0; mask < kTailMasks; ++mask) {
            for (u32 bits = alive[mask]; bits != 0; bits &= bits - 1) {
                const u32 tail = tailAt(mask, u32(std::countr_zero(bits)));
                u64 heads = filterHeads(rule, cells.data(), count, tail, segment, tables);
                for (; heads != 0; heads &= heads - 1) {
                    const u32 middle = middleAt(tail, u32(std::countr_zero(heads)));
                    tops.take(middle, fitArc(rule, cells.data(), count, middle, target.arc), count);
                }
            }
        }
    }
    tops.finish();
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {

HWY_EXPORT(search);

void searchPruned(const TabulatedPlacement& placed, const Job& job, const FilterTables& tables,
                  u32 segments, const SearchTarget& target, HitSink& sink) {
    HWY_DYNAMIC_DISPATCH(search)(placed, job, tables, segments, target, sink);
}

}  // namespace slime::cpu
#endif
