#include "search/solve/seed_solver.h"

#include <algorithm>

namespace slime {

void sortHits(std::vector<Hit>& hits) {
    std::ranges::sort(hits, [](const Hit& a, const Hit& b) {
        return a.index != b.index ? a.index < b.index : a.seed < b.seed;
    });
}

}  // namespace slime
