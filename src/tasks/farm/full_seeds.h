// The 65,536 *full seeds* that share their low 48 bits have the same slime chunks, and each has
// other biomes and another spawn.
#pragma once

#include "core/stop.h"
#include "run/observer.h"
#include "tasks/farm/recount.h"

namespace slime {

constexpr u32 kFullSeeds = 1 << 16;

// Whether a player who stands there keeps all the blocks that it counts without biomes.
bool losesNoBlock(const Recounter& recounter, i64 seed, reference::Standing plain);

// By the top 16 bits, as an unsigned number. Throws if every one loses a block.
i64 firstFullSeedWithoutLoss(const Recounter& recounter, i64 seed, reference::Standing plain);

struct WorldWithFarm {
    i64 seed;
    Block spawn;
    SquaredDistance squaredDistance;
    world::Surface surface;
};

// Of the full seeds that lose no block, those with land above the farm come first, then those
// whose spawn is nearest, and then the least. If `stop` is set, it has looked at only some.
std::vector<WorldWithFarm> worldsNearFarm(const Recounter& recounter,
                                          const world::Generator& generator, i64 seed,
                                          reference::Standing plain, u64 top, u32 threads,
                                          Observer& observer, const Stop& stop);

}  // namespace slime
