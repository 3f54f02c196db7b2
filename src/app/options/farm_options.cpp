#include "app/options/farm_options.h"

#include "app/options/common_grammar.h"
#include "tasks/best_seeds/best_seeds_task.h"
#include "tasks/farm/farm_task.h"
#include "tasks/hunt/hunt_task.h"
#include "tasks/solve/solve_printer.h"

namespace slime {

void FarmOptions::addTo(const Command& command, CommonOptions& common) {
    const Command worlds = command.under("The worlds (by default, every seed)");
    addSeedOptions(worlds);
    worlds.flag("--hunt", hunt_,
                "Only the most promising sites and seeds, for --time-limit seconds (default 60)");
    addWhereOptions(command, where);
    addRuleOption(command, common);
    addReaderOptions(command, common);
    const Command score = command.under("The score");
    score
        .value("--by", by_, "S",
               "Floor blocks that spawn slimes (default), or slime chunks under the mask")
        .oneOf({"blocks", "chunks"});
    score.value("--mask", mask_, "M", "ring (default), disc, WxH, or rows of # and . split by /");
    score.value("--height", height_, "H", "Your feet above the farm's floor (default 24)");
    const Option fewest = score.flag("--fewest", fewest_, "The fewest slime chunks first");
    const Command results = command.under("Results");
    results.value("--top", top_, "N", "The best N (default 10, unless --at-least is given)");
    results.value("--at-least", atLeast_, "N", "Only sites with this score or more")
        .excludes(fewest);
    results.value("--apart", apart_, "D",
                  "Leave out sites less than D chunks from a better one (default 16)");
    addResultOptions(results, run.result);
    addRunOptions(command, run);
    addDeviceOptions(command, common);
    addKernelOptions(command, common);
}

FarmRules FarmOptions::readRules(const CommonOptions& common) const {
    constexpr i64 kMostListed = 100'000;
    constexpr i64 kFurthestApart = 100'000;
    constexpr i64 kHighestScore = 65'535;
    if (fewest_ && by_ == "blocks") fail("--fewest counts chunks, and takes no --by blocks");
    ScoreBy by = by_ == "chunks" ? ScoreBy::chunks : ScoreBy::blocks;
    if (fewest_) by = ScoreBy::fewest;
    const Ranking ranking{
        positionOption("--center", where.center.value_or("0,0"), common.units()),
        atLeast_ && !top_ ? 0 : u64(integerOption("--top", top_.value_or("10"), 1, kMostListed)),
        u32(integerOption("--at-least", atLeast_.value_or("0"), 0, kHighestScore)),
        u32(integerOption("--apart", apart_.value_or("16"), 0, kFurthestApart))};
    if (by == ScoreBy::blocks && mask_)
        note(
            "Note: the score is in blocks, so the mask only fills the column `chunks`. To rank by "
            "it, add --by chunks.");
    return {by, parseMask(mask_.value_or("ring")).text,
            u32(integerOption("--height", height_.value_or("24"), 0, 127)), ranking, common.rule()};
}

std::pair<FarmQuery, std::string> FarmOptions::readQuery(const CommonOptions& common) const {
    if (hasSeeds()) refuseForKnownWorlds(run.result.parsed().style);
    if (hasSeeds() && hunt_)
        fail(
            "--hunt looks for seeds, so it takes none. Without it, a known world is searched in "
            "full");
    if (!hasSeeds() && fewest_) fail("--fewest needs your world's seed: add --seed S");
    if (!hasSeeds() && !where.isGiven())
        fail(
            "give your world's seed with --seed S. To search all seeds, say where: --at X,Z for "
            "one site, or --hunt with --radius R or --world");
    const FarmRules rules = readRules(common);
    WhereOptions area = where;
    if (!area.isGiven()) {
        area.radius = common.blocks ? "5000" : "312";
        note(
            "Note: no area is given, so this searches within 5,000 blocks of chunk {},{} (--radius "
            "5000 --blocks).",
            rules.ranking.center.x, rules.ranking.center.z);
    }
    const Score score = rules.score();
    const NamedWhere named =
        resolveWhere(area, common, worldFor(score.size, score.anchor()), nullptr);
    return {{hasSeeds() ? readSeeds(common, named.where, true) : std::vector<u64>(), named.where,
             rules, kernelFor(common, hasSeeds() ? Stage::farm : Stage::seeds, named.where)},
            named.name};
}

TaskMaker FarmOptions::taskFor(std::pair<FarmQuery, std::string> asked) const {
    return [asked = std::move(asked), hunts = hunt_](Devices devices) -> std::unique_ptr<Task> {
        const auto& [query, area] = asked;
        if (!query.seeds.empty())
            return std::make_unique<FarmTask>(std::move(devices), query, area);
        if (hunts) return std::make_unique<HuntTask>(std::move(devices), query, area);
        return std::make_unique<BestSeedsTask>(std::move(devices), query, area);
    };
}

TaskMaker FarmOptions::readTask(const CommonOptions& common) const {
    return taskFor(readQuery(common));
}

}  // namespace slime
