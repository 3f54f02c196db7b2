// Mode 0, one step at a time: try every root, every middle and every gaining input. It uses no
// filter or table of the tuned path, so that their agreement means something.
#pragma once

#include <cmath>

#include "search/gaining_inputs.h"
#include "search/solve/job.h"
#include "search/solve/placement.h"

namespace slime::plain {

// Rough costs in one unit, about a nanosecond of one core, from which progress is reckoned.
struct Costs {
    double slimeCells;
    double rootsPerPosition = 4.0 * kRootCount;
    double searchPerJob =
        kMiddleCount * (8 + 3 * (slimeCells + 5) * kTopCount / std::pow(5, slimeCells));
    double redrawPerPosition = 3 * slimeCells * kGainingInputs;
};

inline Costs costsOf(size_t slimeCells) { return {double(slimeCells)}; }

HOST_DEVICE inline bool isRoot(const TabulatedPlacement& placed, u32 root) {
    const u64 seed = seedWith(placed, root, 0);
    for (u32 cell = 0; cell < placed.pattern.slimeCount; ++cell)
        if (!placed.pattern.rule.isEven(seed + placed.term(cell))) return false;
    return true;
}

template <class Sink>
HOST_DEVICE void searchMiddle(const TabulatedPlacement& placed, const Job& job, u32 middle,
                              const SearchTarget& target, Sink& sink) {
    const u64 seed = seedWith(placed, job.root, middle);
    const u32 firstAngle = angleOf(placed, seed, 0);
    AngleWindow window(target.arc);
    for (u32 cell = 1; cell < placed.pattern.slimeCount; ++cell) {
        window.keepOnArc(angleOf(placed, seed, cell) - firstAngle);
        if (window.empty()) return;
    }
    if (!target.keys.contains(job.root, middle) || sink.overBudget()) return;
    if (target.goal == Goal::candidates) return sink.push({searchKey(job.root, middle), job.index});

    const Turns turns = window.turnsFrom(firstAngle);
    for (u32 i = 0; i < turns.count; ++i) {
        const u64 turned = turnedSeed(placed.pattern.rule, seed, turns.first + i);
        if (showsPattern(placed, turned)) sink.push({turned, job.index});
    }
}

// Tests the one seed that puts `input` in `cell`. A seed is kept at its first gaining cell.
template <class Sink>
HOST_DEVICE void tryGainingInput(const TabulatedPlacement& placed, u32 index, u32 cell, u64 input,
                                 const SearchTarget& target, Sink& sink) {
    const u64 seed = (input - placed.term(cell)) & kSeedMask;
    if (!showsPattern(placed, seed)) return;
    for (u32 earlier = 0; earlier < cell; ++earlier)
        if (gains(placed.pattern.rule, seed + placed.term(earlier))) return;
    if (target.keys.containsInput(seed + placed.term(0))) sink.push({seed, index});
}

}  // namespace slime::plain
