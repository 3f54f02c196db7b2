// Keeps the first of each repeated position or seed, and their order.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "math/integers.h"

namespace slime {

template <class T>
void dropRepeats(std::vector<T>& values) {
    std::vector<std::pair<u64, u64>> sorted(values.size());
    for (u64 i = 0; i < sorted.size(); ++i) sorted[i] = {std::bit_cast<u64>(values[i]), i};
    std::ranges::sort(sorted);
    std::vector<bool> isRepeat(values.size());
    for (u64 i = 1; i < sorted.size(); ++i)
        if (sorted[i].first == sorted[i - 1].first) isRepeat[sorted[i].second] = true;
    u64 kept = 0;
    for (u64 i = 0; i < values.size(); ++i)
        if (!isRepeat[i]) values[kept++] = values[i];
    values.resize(kept);
}

}  // namespace slime
