// Small scans around a match that is known, for the checks of a device.
#pragma once

#include <utility>

#include "tasks/common/self_check.h"

namespace slime {

// A square of this side with the position in it, and its copies: so many along each axis.
inline ScanArea areaAround(Position at, u32 side, u32 copies) {
    const auto span = i64{copies - 1} * kTileSide + side;
    // The position's own copy is the last one, unless the area would then leave the 32-bit range.
    const auto firstOf = [&](i32 coordinate) {
        i64 first =
            std::min(i64{coordinate} + side / 2, i64{std::numeric_limits<i32>::max()}) + 1 - span;
        if (!std::in_range<i32>(first))
            first = std::max(i64{coordinate} - side / 2, i64{std::numeric_limits<i32>::min()});
        return first;
    };
    const i64 x = firstOf(at.x);
    const i64 z = firstOf(at.z);
    return {
        {{i32(x), i32(z)}, {i32(x + span - 1), i32(z + span - 1)}}, 0, side, side, copies, copies};
}

// The only 4x4 in its area has a chunk that gains, and the only 5x5 has none.
inline bool scansKnownCases(Device& device, const Kernel* kernel) {
    const auto finds = [&](const KnownCase& known, u64 seed) {
        const ScanArea area = areaAround(known.at, 16, 8);
        const std::vector<Spot> found =
            device.scanner(known.pattern, SlimeRule())->run({{&seed, 1}, area, kernel}).matches;
        return found.size() == 1 && area.outline.at(found[0].column, found[0].row) == known.at;
    };
    return finds(KnownCase::solidBlock(), 10358701894766) &&
           finds(KnownCase::redrawnBlock(), 3687506743285);
}

}  // namespace slime
