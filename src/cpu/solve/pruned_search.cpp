// The tuned search of one job on the CPU.
#include "cpu/solve/stages.h"

#include <array>
#include <utility>

#include "search/solve/tail_slide.h"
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

HWY_INLINE TailMasks tailsOf(SlimeRule rule, TailPair pair, const FilterTables& tables) {
    TailMasks entries;
    TailMasks allowed;
    for (u32 mask = 0; mask < kTailMasks; ++mask) entries[mask] = tailEntry(rule, pair, mask);
    // Single loads beat a gather instruction, which took 60% of the search. Volatile keeps them
    // single.
    const volatile u32* entry = entries.data();
#pragma GCC unroll 16
    for (u32 mask = 0; mask < kTailMasks; ++mask) allowed[mask] = tables.tails[entry[mask]];
    for (u32 mask = 0; mask < kTailMasks; ++mask)
        allowed[mask] = rotateRight(allowed[mask], tailRotation(pair, mask));
    return allowed;
}

struct Pairs {
    std::array<CellPair, kMaxFilterCells> items;
    u32 count = 0;
};

using Places = std::array<u32, kMaxFilterCells>;

// Those past the count are cell 0's.
HWY_INLINE Places placesOf(const CellAngles& cells, u32 count) {
    Places places;
    for (u32 cell = 0; cell < kMaxFilterCells; ++cell)
        places[cell] = cell < count ? placeOf(cells[cell], cell) : 0;
    return places;
}

HWY_INLINE Pairs choosePairs(SlimeRule rule, const CellAngles& cells, u32 count, u32 segments) {
    const Places places = placesOf(cells, count);
    Pairs pairs;
    u32 shortOnes = 0;
    for (u32 cell = 0; cell < count; ++cell) {
        const CellAngle next = cells[nextOnCircle(places.data(), kMaxFilterCells, places[cell])];
        const CellPair pair = withSegments(
            segments, [&](auto fixed) { return pairUp<fixed()>(rule, cells[cell], next); });
        if (pair.segments == 0) continue;
        pairs.items[pairs.count++] = pair;
        if (pair.isShort(count)) std::swap(pairs.items[shortOnes++], pairs.items[pairs.count - 1]);
    }
    pairs.count = std::min(pairs.count, kMaxPairs);
    return pairs;
}

HWY_INLINE TailMasks filterTails(SlimeRule rule, const Pairs& pairs, u32 segments,
                                 const FilterTables& tables) {
    std::array<TailMasks, kMaxPairs> allowed;
    std::array<u32, kMostSegments> pairsOfSegment{};
    for (u32 i = 0; i < pairs.count; ++i) {
        allowed[i] = tailsOf(rule, pairs.items[i], tables);
        for (u32 segment = 0; segment < kMostSegments; ++segment)
            pairsOfSegment[segment] |= (pairs.items[i].segments >> segment & 1) << i;
    }
    TailMasks any{};
    for (u32 segment = 0; segment < segments; ++segment) {
        TailMasks alive;
        alive.fill(~0U);
        for (u32 left = pairsOfSegment[segment]; left != 0; left &= left - 1)
            for (u32 mask = 0; mask < kTailMasks; ++mask)
                alive[mask] &= allowed[lowestBit(left)][mask];
        for (u32 mask = 0; mask < kTailMasks; ++mask) any[mask] |= alive[mask];
    }
    return any;
}

HWY_INLINE TailMasks slideTails(const PatternView& pattern, const CellAngles& cells,
                                const FilterTables& tables) {
    const u32 count = std::min(pattern.slimeCount, kMaxSlideCells);
    const Places places = placesOf(cells, count);
    std::array<CellAngle, kMaxSlideCells> nexts;
    std::array<u32, kMaxSlideCells> stops;
    stops.fill(kNoStop);
    for (u32 cell = 0; cell < count; ++cell) {
        nexts[cell] = cells[nextOnCircle(places.data(), kMaxFilterCells, places[cell])];
        stops[cell] = stopOf(cells[cell], nexts[cell], cell);
    }
    std::array<SlideStep, kMaxSlideCells> steps;
    u32 stepCount = 0;
    for (u32 cell = 0; cell < count; ++cell) {
        if (stops[cell] == kNoStop) continue;
        steps[rankAmong(stops.data(), stops[cell])] =
            SlideStep::of(pattern.rule, cells[cell], nexts[cell]);
        ++stepCount;
    }
    std::array<TailMasks, kLaps> waived;
    for (TailMasks& masks : waived) masks.fill(~0U);
    TailMasks here = waived[0];
    TailMasks earlier{};
    for (const SlideStep& step : std::span(steps).first(stepCount)) {
        const TailMasks allowed = tailsOf(pattern.rule, step, tables);
        for (u32 mask = 0; mask < kTailMasks; ++mask)
            slideOn(here[mask], earlier[mask], allowed[mask], waived[step.lap][mask]);
        waived[step.lap] = allowed;
    }
    for (u32 mask = 0; mask < kTailMasks; ++mask) earlier[mask] |= here[mask];
    return earlier;
}

HWY_FLATTEN void search(const TabulatedPlacement& placed, const Job& job,
                        const FilterTables& tables, u32 segments, const SearchTarget& target,
                        HitSink& sink) {
    const PatternView& pattern = placed.pattern;
    CellAngles cells;
    for (u32 cell = 0; cell < kMaxFilterCells; ++cell)
        cells[cell] = cellAngle(placed, job.root, cell);
    const TailMasks alive =
        segments == 0
            ? slideTails(pattern, cells, tables)
            : filterTails(pattern.rule,
                          choosePairs(pattern.rule, cells, pattern.filterCount(), segments),
                          segments, tables);
    TopSearch tops(placed, job, target, sink);
    for (u32 mask = 0; mask < kTailMasks; ++mask)
        for (u32 bits = alive[mask]; bits != 0; bits &= bits - 1)
            searchHeads(pattern, cells.data(), tailAt(mask, lowestBit(bits)), tables, target.arc,
                        tops);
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
