#include "api/score.h"

#include "api/checks.h"

namespace slime {
namespace {

std::vector<i32> floorsOf(const FarmScore& score, const world::Version& version,
                          const ServerSettings& server) {
    std::vector<i32> floors;
    const std::string name =
        version.hasClimate() ? "each of --floors" : "before Minecraft 1.18, each of --floors";
    floors.reserve(score.floors.size());
    for (const i64 y : score.floors)
        floors.push_back(i32(within(name, y, version.lowestFloor(), kHighestFloor)));
    if (floors.empty()) floors.push_back(version.lowestFloor());
    std::ranges::sort(floors);
    if (const auto twice = std::ranges::adjacent_find(floors); twice != floors.end())
        fail("--floors names {} twice", *twice);
    if (floors.back() > server.highestFloor.value_or(kHighestFloor))
        fail("this server's slime-spawn-height allows no floor above y = {}: take lower --floors",
             server.highestFloor.value_or(0));
    return floors;
}

// No server's range is of use beyond the game's, since nothing spawns there.
i32 rangeOf(std::optional<i64> given, std::optional<i64> ofServer) {
    constexpr i64 kLeastRange = 32;
    return i32(within(given ? "--range" : "without --range, the server's despawn range",
                      given.value_or(std::min<i64>(ofServer.value_or(kUsualRange), kUsualRange)),
                      kLeastRange, kUsualRange));
}

Spawning spawningOf(const FarmScore& score, const WorldChoice& choice) {
    static const ServerSettings kNoServer;
    const ServerSettings& server = choice.save ? choice.save->server : kNoServer;
    const i64 spawnRange = score.spawnRange.value_or(server.spawnRange.value_or(kUsualSpawnRange));
    if (spawnRange < 1)
        fail("no slime spawns with a {} of {}",
             score.spawnRange ? "--spawn-range" : "server's mob-spawn-range", spawnRange);
    return {floorsOf(score, choice.generator().version, server), rangeOf(score.range, server.range),
            rangeOf(score.uprightRange ? score.uprightRange : score.range, server.uprightRange),
            i32(std::min<i64>(spawnRange, kUsualSpawnRange))};
}

}  // namespace

FarmRules rulesOf(const FarmScore& score, const WorldChoice& choice, const Ranking& ranking,
                  SlimeRule rule) {
    if (rule.isBedrock() && score.setsSpawning())
        fail(
            "--floors, --height and the ranges are for Java edition: in Bedrock edition, a farm "
            "counts the slime chunks under --mask");
    FarmRules rules{.by = score.scoredBy(),
                    .mask = parseMask(score.mask.value_or(std::string(kUsualMask))).text,
                    .height = u32(within("--height", score.height, 0, 127)),
                    .ranking = ranking,
                    .rule = rule,
                    .spawning = spawningOf(score, choice)};
    if (score.height > rules.spawning.uprightRange)
        fail("no floor is within the despawn range of {} from a --height of {}",
             rules.spawning.uprightRange, score.height);
    if (!score.countsBiomes || rule.isBedrock()) return rules;
    requireBiomeWithSlimes(choice);
    rules.biomes =
        std::make_shared<FarmBiomes>(choice.generator(), rules.spawning.floors, regionsOf(choice));
    return rules;
}

std::shared_ptr<const Regions> regionsOf(const WorldChoice& choice) {
    const auto folder = choice.save ? choice.save->regions : std::nullopt;
    if (!folder || choice.generator().hasOneBiome()) return nullptr;
    auto regions = std::make_shared<const Regions>(*folder);
    return regions->isEmpty() ? nullptr : regions;
}

void requireBiomeWithSlimes(const WorldChoice& choice) {
    if (!choice.save || choice.type) return;
    const std::string& biome = choice.save->level.biome;
    const std::string name =
        biome.substr(biome.starts_with("minecraft:") ? biome.find(':') + 1 : 0);
    if (name == "the_void" || name == "mushroom_fields" || name == "deep_dark")
        fail("that world has no slimes, since its only biome is {}", name);
}

void noteDataPacks(const WorldChoice& choice, Observer& observer) {
    if (!choice.save || choice.save->level.dataPacks.empty() || !choice.generator().canBeComputed())
        return;
    const std::vector<std::string>& packs = choice.save->level.dataPacks;
    observer.say(
        "Note: the save has {}, such as {}. If one changes the terrain, only the biomes of ground "
        "that exists are right.",
        counted(packs.size(), "data pack", "data packs"), quote(packs.front()));
}

}  // namespace slime
