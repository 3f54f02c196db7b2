// The part of an area that the listed farms do not keep others out of.
#pragma once

#include <span>

#include "core/where.h"

namespace slime {

// The sites of `where` that are at least `apart` from each of `taken`, in x or in z. Pieces of up
// to `mostListed` sites come in one list, and the others as rectangles.
std::vector<Where> freeGround(const Where& where, std::span<const Position> taken, u32 apart,
                              u64 mostListed);

}  // namespace slime
