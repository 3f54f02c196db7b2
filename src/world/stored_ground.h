// The biomes of ground that a world already has. The game never computes those again.
#pragma once

#include <memory>
#include <vector>

#include "core/position.h"
#include "world/biomes.h"

namespace slime::world {

struct StoredChunk {
    // Of a cell anywhere in the chunk. One above or below it takes the nearest that it has.
    Biome at(i64 cellX, i32 cellY, i64 cellZ) const {
        const i64 layer = std::clamp<i64>(cellY - lowestCell, 0, std::ssize(cells) / 16 - 1);
        return cells[size_t(16 * layer + 4 * (cellZ & 3) + (cellX & 3))];
    }

    i32 lowestCell = 0;
    // By y, z and then x.
    std::vector<Biome> cells = {};
    // It was made before 1.18. When the game deepens it, the deep dark may come in below y = 0.
    bool awaitsDeepening = false;
};

// It serves any thread.
class StoredGround {
public:
    virtual ~StoredGround() = default;

    // Null where the world has no biomes yet.
    virtual std::shared_ptr<const StoredChunk> chunkAt(Position chunk) const = 0;
};

}  // namespace slime::world
