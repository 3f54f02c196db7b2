#include "search/solve/seed_solver.h"

namespace slime {

void sortHits(std::vector<Hit>& hits) {
    std::ranges::sort(hits, {}, [](const Hit& hit) { return std::pair(hit.index, hit.seed); });
}

}  // namespace slime
