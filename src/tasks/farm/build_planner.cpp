#include "tasks/farm/build_planner.h"

#include <cmath>

namespace slime {
namespace {

// A cave biome is far wider than two blocks.
bool hasSulfurCaves(const world::Ground& ground, Position chunk, std::span<const i32> floors) {
    const auto [west, north] = cornerOfChunk(chunk);
    for (const i32 y : floors)
        for (i64 x = west; x < west + kBlocksPerChunk; x += 2)
            for (i64 z = north; z < north + kBlocksPerChunk; z += 2)
                if (ground.isSulfurCaveAt({x, y, z})) return true;
    return false;
}

double radiusOf(i32 squared) { return std::sqrt(std::max(squared, 0)); }

}  // namespace

BuildPlan planFarm(const FarmRules& rules, const Recounter& recounter, i64 seed, Block stand) {
    const reference::FarmCounter& counter = recounter.counter();
    const reference::Chunk site{chunkOf(stand).x, chunkOf(stand).z};
    const reference::Standing plain = counter.standingOn(u64(seed), site, stand.x, stand.z);
    const std::vector<i32>& floors = rules.spawning.floors;
    const double reach = radiusOf(rules.spawning.outerSquaredAt(i32(rules.height)));
    BuildPlan plan{
        .seed = seed,
        .stand = stand,
        .feetY = rules.feetY(),
        .floors = floors,
        .spawningBlocks = 0,
        .lostBlocks = 0,
        .innerRadius = radiusOf(Spawning::innerSquaredAt(i32(rules.height))),
        .outerRadius = reach,
        .simulationDistance = u32(std::clamp<u64>(divideRoundingUp(u64(reach), kBlocksPerChunk), 1,
                                                  u64(rules.spawning.spawnRange)))};
    std::optional<world::Ground> ground;
    if (rules.biomes) ground = rules.biomes->groundOf(u64(seed));
    if (const auto surface = ground ? ground->surfaceAt(stand) : std::nullopt)
        plan.surface = world::kSurfaceNames.at(size_t(*surface));

    for (const auto& [at, blocks] :
         counter.blocksByChunk(recounter.worldOf(u64(seed)), site, plain)) {
        if (blocks == 0) continue;
        const Position chunk{at.x, at.z};
        const auto [west, north] = cornerOfChunk(chunk);
        plan.spawningBlocks += u32(blocks);
        plan.digs.push_back(
            {chunk, u32(blocks),
             !Spawning::isMiddleWithin(kUsualSpawnRange, i32(west - stand.x), i32(north - stand.z)),
             ground && hasSulfurCaves(*ground, chunk, floors)});
    }
    plan.lostBlocks = u32(plain.spawningBlocks) - plan.spawningBlocks;
    std::ranges::sort(plan.digs, {}, [&](const BuildPlan::Dig& dig) {
        const auto [x, z] = middleOfChunk(dig.chunk);
        return std::tuple(~dig.spawningBlocks, squared(x - stand.x) + squared(z - stand.z), x, z);
    });
    for (u64 sum = 0; BuildPlan::Dig & dig : plan.digs) {
        sum += dig.spawningBlocks;
        dig.percentSoFar = u32(100 * sum / plan.spawningBlocks);
    }
    return plan;
}

}  // namespace slime
