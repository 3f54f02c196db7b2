#include "run/recheck.h"

#include <vector>

namespace slime {

reference::Observation observationAt(const Pattern& pattern, Position at) {
    const auto chunksOf = [&](std::span<const Cell> cells) {
        std::vector<reference::Chunk> chunks;
        for (const auto [dx, dz] : cells)
            chunks.push_back(reference::offsetChunk({at.x, at.z}, dx, dz));
        return chunks;
    };
    return {chunksOf(pattern.slime()), chunksOf(pattern.notSlime())};
}

Pattern patternOf(const reference::Observation& offsets) {
    const auto cellsOf = [](std::span<const reference::Chunk> chunks) {
        std::vector<Cell> cells;
        for (const auto [dx, dz] : chunks) cells.push_back({dx, dz});
        return cells;
    };
    return {cellsOf(offsets.slime), cellsOf(offsets.notSlime)};
}

bool Rechecker::accepts(u64 seed, Position at) {
    if (observation_.slime.empty() || at != at_) {
        observation_ = observationAt(pattern_, at);
        at_ = at;
    }
    return seed <= kSeedMask && observation_.holdsIn(seed);
}

}  // namespace slime
