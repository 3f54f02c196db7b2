#include "api/views.h"

#include <bit>

#include "api/checks.h"
#include "api/score.h"
#include "tasks/farm/build_planner.h"

namespace slime {

Json describeWorld(const View& view) {
    const WorldChoice& choice = view.choice;
    const world::Generator generator = choice.generator();
    const bool knowsVersion = choice.version || !choice.save || choice.save->level.namesVersion;
    const std::optional<Block> spawn = choice.spawnOf(u64(view.seed));
    Json json = {{"seed", std::to_string(view.seed)},
                 {"minecraft", knowsVersion ? Json(generator.version.name) : Json()},
                 {"world_type", generator.typeName()},
                 {"spawn_x", spawn ? Json(spawn->x) : Json()},
                 {"spawn_z", spawn ? Json(spawn->z) : Json()},
                 {"slime_seed", view.rule.slimeSeed()}};
    if (view.rule.isBedrock())
        json.update({{"seed", kBedrockSeed},
                     {"minecraft", nullptr},
                     {"world_type", nullptr},
                     {"slime_seed", nullptr}});
    if (choice.save)
        json.update({{"name", choice.save->level.name}, {"path", choice.save->folder.string()}});
    return json;
}

Tile tileOf(const View& view, Block corner, i64 side) {
    within("a tile's side", side, kBlocksPerChunk, Tile::kLongestSide);
    if (!std::has_single_bit(u64(side)) || corner.x % side != 0 || corner.z % side != 0)
        fail("a tile's side is a power of two, and its corner a multiple of that");
    return surveyTile(u64(view.seed), rulesOf(view.score, view.choice, {}, view.rule), corner,
                      u32(side));
}

BuildPlan planAt(const View& view, Block stand) {
    requireJavaTerrain(view.choice, "a farm's plan");
    const FarmRules rules = rulesOf(view.score, view.choice, {}, view.rule);
    return planFarm(rules, Recounter(rules), view.seed, stand);
}

}  // namespace slime
