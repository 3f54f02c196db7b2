#include "cpu/solve/classes.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace slime::cpu {

Classes groupByClass(std::span<const Position> positions) {
    std::vector<std::pair<u64, u32>> keyed(positions.size());
    for (u32 place = 0; place < keyed.size(); ++place) {
        keyed[place] = {classKeyOf(positions[place]), place};
    }
    std::ranges::sort(keyed);

    Classes classes;
    classes.ofPlace.resize(keyed.size());
    for (u32 i = 0; i < keyed.size(); ++i) {
        const auto [key, place] = keyed[i];
        if (i == 0 || key != keyed[i - 1].first) classes.starts.push_back(i);
        classes.members.push_back(place);
        classes.ofPlace[place] = u32(classes.starts.size() - 1);
    }
    classes.starts.push_back(u32(keyed.size()));
    return classes;
}

Classes oneClassEach(std::span<const Position> positions) {
    std::vector<u32> places(positions.size());
    std::iota(places.begin(), places.end(), 0);
    Classes classes{places, places, places};
    classes.starts.push_back(u32(places.size()));
    return classes;
}

}  // namespace slime::cpu
