// Positions grouped by the roots that they share.
#pragma once

#include <span>
#include <vector>

#include "core/position.h"

namespace slime::cpu {

// The indices of class c are members[starts[c]] up to members[starts[c + 1]].
struct Classes {
    std::vector<u32> starts;
    std::vector<u32> members;
    std::vector<u32> ofIndex;

    u32 count() const { return u32(starts.size() - 1); }
};

Classes groupByClass(std::span<const Position> positions);
Classes oneClassEach(std::span<const Position> positions);

}  // namespace slime::cpu
