#include "cpu/solve/classes.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace slime::cpu {

Classes groupByClass(std::span<const Position> positions) {
    std::vector<std::pair<u64, u32>> keyed(positions.size());
    for (u32 index = 0; index < keyed.size(); ++index) {
        keyed[index] = {classKeyOf(positions[index]), index};
    }
    std::ranges::sort(keyed);

    Classes classes;
    classes.ofIndex.resize(keyed.size());
    for (u32 i = 0; i < keyed.size(); ++i) {
        const auto [key, index] = keyed[i];
        if (i == 0 || key != keyed[i - 1].first) classes.starts.push_back(i);
        classes.members.push_back(index);
        classes.ofIndex[index] = u32(classes.starts.size() - 1);
    }
    classes.starts.push_back(u32(keyed.size()));
    return classes;
}

Classes oneClassEach(std::span<const Position> positions) {
    std::vector<u32> indices(positions.size());
    std::iota(indices.begin(), indices.end(), 0);
    Classes classes{indices, indices, indices};
    classes.starts.push_back(u32(indices.size()));
    return classes;
}

}  // namespace slime::cpu
