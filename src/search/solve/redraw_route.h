// The tuned way to the seeds that the search cannot see: those with a slime cell that gains by the
// redraw. A root leaves each cell four redrawn inputs, and each of those implies one seed.
#pragma once

#include "math/redraw.h"
#include "search/solve/top_search.h"

namespace slime {

// The seed must have one.
template <class Placed>
HOST_DEVICE u32 firstGainingCell(const Placed& placed, u64 seed) {
    u32 cell = 0;
    while (!gainsByRedraw(seed + placed.term(cell))) ++cell;
    return cell;
}

// Calls `found` with each match that has this root and gains in `cell`.
template <class Placed, class Found>
HOST_DEVICE void forEachMatchGainingAt(const Placed& placed, u32 root, u32 cell, Slice slice,
                                       Found found) {
    const u64 term = placed.term(cell);
    const u64 input = seedWith(placed, root, 0) + term;
    for (u32 which = 0; which < kRedrawsPerRoot; ++which) {
        const u64 state = redrawnState(input, which);
        if (!stateGains(state)) continue;
        const u64 seed = (inputWithFirstState(state) - term) & kSeedMask;
        if (showsPattern(placed, seed) && slice.containsInput(seed + placed.term(0))) found(seed);
    }
}

// A relaxed root that is no true root: its odd cell must gain, so no other cell need be tried.
template <class Placed, class Sink>
HOST_DEVICE void checkOddRoot(const Placed& placed, const Job& job, u32 oddCell,
                              const Request& request, Sink& sink) {
    forEachMatchGainingAt(placed, job.root, oddCell, request.slice,
                          [&](u64 seed) { sink.push({seed, job.place}); });
}

// One slime cell of a true root. A seed is kept at its first gaining cell.
template <class Placed, class Sink>
HOST_DEVICE void checkTrueRoot(const Placed& placed, const Job& job, u32 cell,
                               const Request& request, Sink& sink) {
    forEachMatchGainingAt(placed, job.root, cell, request.slice, [&](u64 seed) {
        if (firstGainingCell(placed, seed) == cell) sink.push({seed, job.place});
    });
}

// A harvest counts without testing each seed. This takes back, at its first wrong cell, each seed
// that was counted but that a redraw spoils.
template <class Placed, class Sink>
HOST_DEVICE void discountSpoiled(const Placed& placed, const Job& job, u32 cell,
                                 const Request& request, Sink& sink) {
    const u64 term = placed.term(cell);
    const u64 input = seedWith(placed, job.root, 0) + term;
    for (u32 which = 0; which < kRedrawsPerRoot; ++which) {
        const u64 state = redrawnState(input, which);
        if (stateGivesSlime(state) == (cell < placed.pattern.slimeCount)) continue;
        const u64 seed = (inputWithFirstState(state) - term) & kSeedMask;
        if (isHarvested(placed, seed) && firstWrongCell(placed, seed) == cell &&
            request.slice.containsInput(seed + placed.term(0))) {
            sink.push({kNoSeed, job.place, -1});
        }
    }
}

}  // namespace slime
