// The note for a pattern that is too rare for the area.
#pragma once

#include <cmath>

#include "core/region.h"
#include "io/text/messages.h"

namespace slime {

// `perPosition` is the chance of a match at one position, and `tries` the positions that are
// searched. `beyondTheWorld` is what is left to try if even the whole world is too small. Empty if
// there is hope.
inline std::string adviceOnRarity(double perPosition, double tries,
                                  std::string_view beyondTheWorld) {
    const double expected = std::max(perPosition * tries, 1e-300);
    if (expected >= 0.5) return "";
    const double radius = std::sqrt(1 / std::max(perPosition, 1e-300)) / 2;
    const std::string wider = radius <= kLastWorldChunk
                                  ? fmt::format("a radius of about {} chunks", roughly(radius))
                                  : std::string(beyondTheWorld);
    return fmt::format(
        "Note: this pattern is unlikely here: the chance of it is about {}. What "
        "would give a match: "
        "a pattern with about {}{}.",
        expected <= 1e-300 ? "0" : roughly(expected),
        counted(u64(std::ceil(-std::log10(expected))), "slime chunk fewer", "slime chunks fewer"),
        wider.empty() ? "" : ", or " + wider);
}

}  // namespace slime
