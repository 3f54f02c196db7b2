#include "tasks/census/census_rows.h"

#include <algorithm>

namespace slime {

void CensusRows::addSeeds(Position at, std::span<const u64> seeds) {
    const std::scoped_lock lock(mutex_);
    std::ranges::copy(seeds, std::back_inserter(rows_[{at.x, at.z}].seeds));
}

void CensusRows::addCount(Position at, u64 count, u64 firstSeed) {
    const std::scoped_lock lock(mutex_);
    Row& row = rows_[{at.x, at.z}];
    row.count += count;
    row.firstSeed = std::min(row.firstSeed, firstSeed);
}

void CensusRows::writeTo(RowSink& sink) {
    for (auto& [index, row] : rows_) {
        const Position at{index.first, index.second};
        std::ranges::sort(row.seeds);
        row.count == 0 ? sink.addSeeds(at, row.seeds) : sink.addCount(at, row.count, row.firstSeed);
    }
}

}  // namespace slime
