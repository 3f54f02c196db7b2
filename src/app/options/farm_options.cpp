#include "app/options/farm_options.h"

#include "app/options/common_grammar.h"
#include "io/text/messages.h"

namespace slime {

void ScoreOptions::addMaskTo(const Command& command) {
    command.value("--mask", mask, "M",
                  "The chunks to count: ring (default), disc, WxH, or rows of # and . split by /");
}

void ScoreOptions::addSpawningTo(const Command& command) {
    command.value("--floors", floors, "Y,...",
                  fmt::format("The y of a slime's feet on each floor, up to {} (default {})",
                              kHighestFloor, Spawning().floors.front()));
    command.value(
        "--height", height, "H",
        fmt::format("Your feet above the highest floor (default {})", FarmScore().height));
    command.value(
        "--range", range, "R[,V]",
        fmt::format("A server's despawn range, level and upright (default {})", kUsualRange));
    command.value("--spawn-range", spawnRange, "N",
                  fmt::format("A server's mob-spawn-range (default {})", kUsualSpawnRange));
    command.flag("--no-biomes", noBiomes, "Count mushroom fields and the deep dark too");
}

void FarmOptions::addTo(const Command& command) {
    const Command worlds = command.under("The worlds (by default, every seed)");
    addWorldOptions(worlds);
    worlds.flag(
        "--hunt", hunt_,
        fmt::format(
            "Only the most promising sites and seeds, for --time-limit seconds (default {})",
            FarmRequest::kUsualHuntSeconds));
    area.addTo(command);
    addRuleOption(command, common);
    addReaderOptions(command, common);
    const Command score = command.under("The score");
    score
        .value("--by", by_, "S",
               "Floor blocks that spawn slimes, or slime chunks (default with --mask)")
        .oneOf({"blocks", "chunks"});
    score_.addMaskTo(score);
    score_.addSpawningTo(score);
    score.flag("--fewest", fewest_, "The fewest slime chunks first");
    const Command results = command.under("Results");
    results.value("--top", top_, "N",
                  fmt::format("The best N (default {}, or all with --at-least, --per-seed or FILE)",
                              FarmRequest::kUsualTop));
    results.value("--at-least", atLeast_, "N", "Only sites with this score or more");
    results.value("--apart", apart_, "D",
                  fmt::format("Leave out sites less than D chunks from a better one (default {})",
                              FarmRequest::kUsualApart));
    results.flag("--per-seed", perSeed_, "Only the best site of each world");
    addResultOptions(results, result);
    run.addTo(command);
    addDeviceOptions(command, common);
}

SearchRequest FarmOptions::question() const {
    if (fewest_ && by_ == "blocks") fail("--fewest counts chunks, and takes no --by blocks");
    std::optional<ScoreBy> by;
    if (by_) by = by_ == "chunks" ? ScoreBy::chunks : ScoreBy::blocks;
    if (fewest_) by = ScoreBy::fewest;
    FarmRequest request{.score = score_.parsed(by),
                        .hunts = hunt_,
                        .perSeed = perSeed_,
                        .top = numberOption("--top", top_),
                        .atLeast = numberOption("--at-least", atLeast_),
                        .apart = numberOption("--apart", apart_)};
    return request;
}

}  // namespace slime
