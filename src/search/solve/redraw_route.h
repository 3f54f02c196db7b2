// The tuned way to the seeds that the search cannot see: those with a slime cell that gains by the
// redraw. A root leaves each cell four redrawn inputs, and each of those implies one seed.
#pragma once

#include "math/redraw.h"
#include "search/solve/top_search.h"

namespace slime {

// The slime count if there is none.
template <class Placed>
HOST_DEVICE u32 firstGainingCell(const Placed& placed, u64 seed) {
    u32 cell = 0;
    while (cell < placed.pattern.slimeCount &&
           !gains(placed.pattern.rule, seed + placed.term(cell)))
        ++cell;
    return cell;
}

// Calls `found` with each match that has this root and gains in `cell`.
template <class Placed, class Found>
HOST_DEVICE void forEachMatchGainingAt(const Placed& placed, u32 root, u32 cell, KeyRange keys,
                                       Found found) {
    const u64 term = placed.term(cell);
    const u64 input = seedWith(placed, root, 0) + term;
    for (u32 which = 0; which < kRedrawsPerRoot; ++which) {
        const u64 state = redrawnState(placed.pattern.rule, input, which);
        if (!stateGains(state)) continue;
        const u64 seed = (inputWithFirstState(placed.pattern.rule, state) - term) & kSeedMask;
        if (showsPattern(placed, seed) && keys.containsInput(seed + placed.term(0))) found(seed);
    }
}

// A relaxed root that is no true root: its odd cell must gain, so no other cell need be tried.
template <class Placed, class Sink>
HOST_DEVICE void checkOddRoot(const Placed& placed, const Job& job, u32 oddCell,
                              const SearchTarget& target, Sink& sink) {
    forEachMatchGainingAt(placed, job.root, oddCell, target.keys,
                          [&](u64 seed) { sink.push({seed, job.index}); });
}

// One slime cell of a true root. A seed is kept at its first gaining cell.
template <class Placed, class Sink>
HOST_DEVICE void checkTrueRoot(const Placed& placed, const Job& job, u32 cell,
                               const SearchTarget& target, Sink& sink) {
    forEachMatchGainingAt(placed, job.root, cell, target.keys, [&](u64 seed) {
        if (firstGainingCell(placed, seed) == cell) sink.push({seed, job.index});
    });
}

// A count is made without testing each seed. This takes back, at its first wrong cell, each seed
// that was counted but that loses by a redraw.
template <class Placed, class Sink>
HOST_DEVICE void discountLost(const Placed& placed, const Job& job, u32 cell,
                              const SearchTarget& target, Sink& sink) {
    const u64 term = placed.term(cell);
    const u64 input = seedWith(placed, job.root, 0) + term;
    for (u32 which = 0; which < kRedrawsPerRoot; ++which) {
        const u64 state = redrawnState(placed.pattern.rule, input, which);
        if (stateGivesSlime(state) == (cell < placed.pattern.slimeCount)) continue;
        const u64 seed = (inputWithFirstState(placed.pattern.rule, state) - term) & kSeedMask;
        if (fitsByFirstDraws(placed, seed) && firstWrongCell(placed, seed) == cell &&
            target.keys.containsInput(seed + placed.term(0))) {
            sink.push({kNoSeed, job.index, -1});
        }
    }
}

}  // namespace slime
