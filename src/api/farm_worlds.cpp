// From a farm to the full seeds that start the player nearest to it.
#include <cmath>

#include "api/checks.h"
#include "api/handlers.h"
#include "api/score.h"
#include "tasks/farm/full_seeds.h"

namespace slime {

Answer answerTo(const FarmWorldsRequest& request, Context& context, Observer& asker, Stop& stop) {
    const auto top = u64(within("--top", request.top, 1, kFullSeeds));
    WorldChoice choice = request.choice;
    // These are new worlds.
    if (choice.save) choice.save->regions.reset();
    const world::Generator generator = choice.generator();
    if (!generator.canBeComputed())
        fail("--farm needs a default or large-biomes world of Minecraft 1.18 or later");
    const FarmRules rules = rulesOf(request.score, choice, {}, request.rule);
    using enum ColumnType;
    asker.columns({.columns = {{"seed", seed},
                               {"spawn_x", block},
                               {"spawn_z", block},
                               {"distance", count},
                               {"blocks", count},
                               {"surface", text}},
                   .seeds = ResultHeading::Seeds::ranked,
                   .askedBy = "`worlds`"});

    const Recounter recounter(rules);
    const Position site = chunkOf(request.farm);
    const reference::Standing plain = recounter.counter().standingOn(
        u64(request.seed), {site.x, site.z}, request.farm.x, request.farm.z);
    const std::vector<WorldWithFarm> worlds = worldsNearFarm(
        recounter, generator, request.seed, plain, top, context.threads(), asker, stop);
    asker.beginRows(worlds.size());
    for (const auto& [fullSeed, spawn, squaredDistance, surface] : worlds)
        asker.row(std::array<Value, 6>{
            fullSeed, spawn.x, spawn.z, i64{std::llround(std::sqrt(double(squaredDistance)))},
            plain.spawningBlocks, world::kSurfaceNames.at(size_t(surface))});
    const bool isComplete = !stop;
    asker.endRows(isComplete);
    return {
        isComplete,
        Summary{fmt::format("Searched the full seeds of {} for {} worlds of Minecraft {} with a "
                            "farm at block {},{}",
                            u64(request.seed) & kSeedMask, generator.typeName(),
                            generator.version.name, request.farm.x, request.farm.z),
                counted(worlds.size(), "world", "worlds"),
                isComplete ? "complete" : "incomplete: interrupted, and nearer ones may exist"}};
}

}  // namespace slime
