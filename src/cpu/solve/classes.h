// Positions grouped by the roots that they share.
#pragma once

#include <span>
#include <vector>

#include "core/position.h"

namespace slime::cpu {

struct Classes {
    // Without `byKey`, each position is a class of its own.
    Classes(std::span<const Position> positions, bool byKey) : ofIndex(positions.size()) {
        std::vector<std::pair<u64, u32>> keyed(positions.size());
        for (u32 i = 0; i < keyed.size(); ++i) keyed[i] = {byKey ? classKeyOf(positions[i]) : i, i};
        if (byKey) std::ranges::sort(keyed);
        for (u32 i = 0; i < keyed.size(); ++i) {
            const auto [key, index] = keyed[i];
            if (i == 0 || key != keyed[i - 1].first) representatives.push_back(positions[index]);
            ofIndex[index] = count() - 1;
        }
    }

    u32 count() const { return u32(representatives.size()); }

    std::vector<Position> representatives;
    std::vector<u32> ofIndex;
};

}  // namespace slime::cpu
