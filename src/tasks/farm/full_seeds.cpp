#include "tasks/farm/full_seeds.h"

#include "core/thread_pool.h"
#include "io/text/messages.h"
#include "run/progress.h"
#include "world/spawn.h"

namespace slime {
namespace {

i64 fullSeedOf(i64 seed, u64 top) { return i64((u64(seed) & kSeedMask) | top << 48); }

std::vector<WorldWithFarm> everyWorld(const world::Generator& generator, i64 seed, Block farm,
                                      ThreadPool& pool, Observer& observer, const Stop& stop) {
    Progress progress({observer, "spawns", double(kFullSeeds), "seeds"});
    std::mutex mutex;
    std::vector<WorldWithFarm> worlds;
    pool.forEach(kFullSeeds, 1, [&](u64 top, u64 /*end*/, u32 /*thread*/) {
        if (stop) return;
        const world::Climate climate(u64(fullSeedOf(seed, top)), generator.type);
        const Block spawn = world::spawnOf(climate, generator.version);
        const WorldWithFarm found{fullSeedOf(seed, top), spawn,
                                  squared(spawn.x - farm.x) + squared(spawn.z - farm.z),
                                  world::surfaceAt(climate, farm.x, farm.z)};
        const std::scoped_lock lock(mutex);
        worlds.push_back(found);
        progress.done = double(worlds.size());
    });
    return worlds;
}

}  // namespace

bool losesNoBlock(const Recounter& recounter, i64 seed, reference::Standing plain) {
    const Position site = chunkOf(Block{plain.x, plain.z});
    return recounter.counter()
               .standingOn(recounter.worldOf(u64(seed)), {site.x, site.z}, plain.x, plain.z)
               .spawningBlocks == plain.spawningBlocks;
}

i64 firstFullSeedWithoutLoss(const Recounter& recounter, i64 seed, reference::Standing plain) {
    for (u64 top = 0; top < kFullSeeds; ++top)
        if (losesNoBlock(recounter, fullSeedOf(seed, top), plain)) return fullSeedOf(seed, top);
    fail("every full seed of {} loses blocks to its biomes: add --no-biomes", seed);
}

// A spawn costs a twentieth of a farm's biomes, so those are looked at last, and best first.
std::vector<WorldWithFarm> worldsNearFarm(const Recounter& recounter,
                                          const world::Generator& generator, i64 seed,
                                          reference::Standing plain, u64 top, u32 threads,
                                          Observer& observer, const Stop& stop) {
    ThreadPool pool(threads);
    std::vector<WorldWithFarm> all =
        everyWorld(generator, seed, {plain.x, plain.z}, pool, observer, stop);
    std::ranges::sort(all, {}, [](const WorldWithFarm& each) {
        return std::tuple(each.surface != world::Surface::land, each.squaredDistance, each.seed);
    });
    Progress progress({observer, "biomes", double(top), "seeds"});
    std::vector<WorldWithFarm> kept;
    for (std::span left(all); !left.empty() && kept.size() < top && (kept.empty() || !stop);) {
        std::vector<u8> isWhole(std::min<size_t>(left.size(), 8 * threads));
        pool.forEach(isWhole.size(), 1, [&](u64 i, u64 /*end*/, u32 /*thread*/) {
            isWhole[i] = u8{losesNoBlock(recounter, left[i].seed, plain)};
        });
        for (size_t i = 0; i < isWhole.size() && kept.size() < top; ++i)
            if (isWhole[i] != 0) kept.push_back(left[i]);
        left = left.subspan(isWhole.size());
        progress.done = double(kept.size());
    }
    return kept;
}

}  // namespace slime
