// The inner loop of the redraw route over a region, in the widest vectors that the processor has.
#pragma once

#include <vector>

#include "search/census/region_redraw.h"

namespace slime::cpu {

// What Axis::forEachLine finds at every chunk.
std::vector<Line> linesAlong(const Axis& axis, SlimeRule rule, u64 input);

}  // namespace slime::cpu
