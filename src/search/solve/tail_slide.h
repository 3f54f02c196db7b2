// The tail filter without segments. As the middle falls, four quadrant edges slide round the circle
// of cells, each through its own *lap*, and each waives only the pair that it is passing. One AND
// for each end of a pair therefore tries every place of the edges.
#pragma once

#include "search/solve/middle_filter.h"

namespace slime {

constexpr u32 kLaps = kMiddleCount / kQuadrantLength;

// More cells than this cost more than they remove.
constexpr u32 kMaxSlideCells = 18;

// An edge reaches this pair, which it waives until it reaches the next one of its lap.
struct alignas(16) SlideStep : TailPair {
    u32 lap;

    HOST_DEVICE static constexpr SlideStep of(SlimeRule rule, CellAngle cell, CellAngle next) {
        return {TailPair::of(rule, cell, next), cell.offset / kQuadrantLength % kLaps};
    }
};

constexpr u32 kNoStop = (u64{1} << 32) / kLaps;

// Steps go in the order of their *stops*, which are their places within the laps. A pair that
// reaches into the next lap has none.
HOST_DEVICE constexpr u32 stopOf(CellAngle cell, CellAngle next, u32 number) {
    const bool isInLap = cell.offset % kQuadrantLength + gapOf(cell, next) <= kQuadrantLength;
    return isInLap ? placeOf(cell, number) % kNoStop : kNoStop;
}

// A step's number. The stops of cells that take no part must be kNoStop.
HOST_DEVICE inline u32 rankAmong(const u32* stops, u32 stop) {
    u32 rank = 0;
    for (u32 cell = 0; cell < kMaxSlideCells; ++cell) rank += (stops[cell] - stop) >> 31;
    return rank;
}

// One step for one mask. The pairs so far allow `here` with the edges where they are, and `earlier`
// at any place before. They start as ~0 and 0, and in the end their OR survives. `waived` is what
// the lap's last pair allows, and at first ~0.
HOST_DEVICE constexpr void slideOn(u32& here, u32& earlier, u32 allowed, u32 waived) {
    earlier = (earlier | here) & allowed;
    here &= waived;
}

}  // namespace slime
