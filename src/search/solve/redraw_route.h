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

template <class Placed>
HOST_DEVICE u32 gainingRedrawsAt(const Placed& placed, u32 root, u32 cell) {
    return gainingRedraws(placed.pattern.rule, root + placed.term(cell) - placed.term(0));
}

// Tests the one seed that has this root and gives the cell one of its gaining inputs. A root with
// an odd cell is tried there alone, since that cell must gain. A true root is tried at every slime
// cell, and a seed is kept at the first that gains.
template <class Placed, class Sink>
HOST_DEVICE void checkGain(const Placed& placed, const Job& job, u32 cell, u32 which,
                           const SearchTarget& target, Sink& sink) {
    const SlimeRule rule = placed.pattern.rule;
    const u64 term = placed.term(cell);
    const u64 input = seedWith(placed, job.root, 0) + term;
    const u64 seed =
        (inputWithFirstState(rule, redrawnState(rule, input, which)) - term) & kSeedMask;
    if (showsPattern(placed, seed) && target.keys.containsInput(seed + placed.term(0)) &&
        (!rule.isEven(input) || firstGainingCell(placed, seed) == cell))
        sink.push({seed, job.index});
}

template <class Placed, class Sink>
void checkGains(const Placed& placed, const Job& job, u32 cell, const SearchTarget& target,
                Sink& sink) {
    for (u32 left = gainingRedrawsAt(placed, job.root, cell); left != 0; left &= left - 1)
        checkGain(placed, job, cell, lowestBit(left), target, sink);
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
        const bool isWanted = cell < placed.pattern.slimeCount;
        if ((isWanted && drawOf(state) != kLeastRedrawn) || stateGivesSlime(state) == isWanted)
            continue;
        const u64 seed = (inputWithFirstState(placed.pattern.rule, state) - term) & kSeedMask;
        if (fitsByFirstDraws(placed, seed) && firstWrongCell(placed, seed) == cell &&
            target.keys.containsInput(seed + placed.term(0))) {
            sink.push({kNoSeed, job.index, -1});
        }
    }
}

}  // namespace slime
