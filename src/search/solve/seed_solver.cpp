#include "search/solve/seed_solver.h"

#include "core/parallel.h"

namespace slime {

void sortHits(std::vector<Hit>& hits, u32 threads) {
    sortInParallel(std::span(hits), threads,
                   [](const Hit& hit) { return std::pair(hit.index, hit.seed); });
}

}  // namespace slime
