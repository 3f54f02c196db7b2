// From a FarmRequest to its task: in known worlds, over all seeds, or a hunt.
#include "api/checks.h"
#include "api/earlier_runs.h"
#include "api/handlers.h"
#include "api/score.h"
#include "tasks/area_seeds/area_seeds_task.h"
#include "tasks/best_seeds/best_seeds_task.h"
#include "tasks/crowded/crowded_task.h"
#include "tasks/hunt/hunt_task.h"
#include "tasks/layouts/layout_task.h"

namespace slime {
namespace {

void refuseContradictions(const FarmRequest& request) {
    const bool isFewest = request.score.by == ScoreBy::fewest;
    if (isFewest && request.atLeast) fail("--at-least excludes --fewest");
    if (request.hunts || request.search.worlds.empty())
        requireJava(request.search.rule, "so no seed is better than another");
    if (request.search.rule.isBedrock() && request.score.scoredBy() == ScoreBy::blocks)
        fail(
            "spawning blocks are counted by the ranges of Java edition, and those of Bedrock "
            "edition depend on its simulation distance: add --by chunks, or --mask 5x5 for a "
            "distance of 4");
    if (!request.search.worlds.empty()) {
        refuseFullSeedsOfKnownWorlds(request.search.fullSeeds);
        if (request.hunts)
            fail(
                "--hunt looks for seeds, so it takes none. Without it, a known world is searched "
                "in full");
        return;
    }
    if (isFewest) fail("--fewest needs your world's seed: add --seed S");
    if (request.perSeed) fail("--per-seed needs the worlds: add --seeds F");
    if (!request.search.area.isGiven())
        fail(
            "give your world with --seed S or --save PATH. To search all seeds, say where: "
            "--at X,Z for one site, or --hunt with --radius R or --world");
}

Ranking rankingOf(const FarmRequest& request) {
    constexpr i64 kMostListed = 100'000;
    constexpr i64 kFurthestApart = 100'000;
    constexpr i64 kHighestScore = 10'000'000;
    const Area& area = request.search.area;
    Ranking ranking{area.centerChunk(), 0,
                    u32(within("--at-least", request.atLeast.value_or(0), 0, kHighestScore)), 0};
    if (area.is<Area::Listed>() && !request.hunts && !request.perSeed && !request.top &&
        !request.atLeast && !request.apart) {
        if (request.search.worlds.empty()) ranking.onePer = OnePer::site;
        return ranking;
    }
    if (request.top || !(request.atLeast || request.perSeed))
        ranking.top =
            u64(within("--top", request.top.value_or(FarmRequest::kUsualTop), 1, kMostListed));
    ranking.apart =
        u32(within("--apart", request.apart.value_or(FarmRequest::kUsualApart), 0, kFurthestApart));
    if (request.perSeed) ranking.onePer = OnePer::world;
    return ranking;
}

// A list of worlds has no one spawn, and so keeps to a square.
void chooseUsualArea(SearchSettings& search) {
    const Blocks radius = FarmRequest::kUsualRadius;
    if (search.worldsAreListed || search.worlds.size() != 1 || wasStoredBeforeBiomes(search.run)) {
        search.area.extent = Area::Around{
            search.isInBlocks ? Length(radius) : Chunks{radius.count / kBlocksPerChunk}};
        return;
    }
    search.area.extent = Area::Around{radius, Shape::circle};
    search.isInBlocks = true;
    if (!search.area.center && !search.landmark && search.choice.spawnOf(search.worlds.front()))
        search.landmark = Landmark::spawn;
}

// Each site costs seconds there, so none is searched that has no block in the area.
Where sitesForAllSeeds(const Where& around, const BlockArea& area) {
    if (area.shape == Shape::square || around.size() > 2 * kMostSitesOfAllSeeds) return around;
    std::vector<Position> sites;
    for (u64 i = 0; i < around.size(); ++i)
        if (area.touches(around.at(i))) sites.push_back(around.at(i));
    return Where(std::move(sites));
}

// Enough for the slowest score, in known worlds.
double mostCoreSeconds(const FarmQuery& query) {
    return query.sites() * (query.where.region() != nullptr ? 3e-8 : 3e-5);
}

// An earlier release knew only the first task of each kind.
std::unique_ptr<Task> taskFor(Devices devices, const FarmQuery& query, const std::string& where,
                              bool isEarlierRun, bool wasSiteBySite) {
    if (!query.seeds.empty()) {
        if (isEarlierRun || !isCrowded(query))
            return std::make_unique<FarmTask>(std::move(devices), query, where);
        return std::make_unique<CrowdedTask>(std::move(devices), query, where);
    }
    const bool hasFew = hasFewLayouts(query.rules);
    if (hasFew && !isEarlierRun && query.kernel == nullptr)
        return std::make_unique<LayoutTask>(std::move(devices), query, where);
    if (!hasFew && !wasSiteBySite && gainsByGroups(query))
        return std::make_unique<AreaSeedsTask>(std::move(devices), query, where);
    return std::make_unique<BestSeedsTask>(std::move(devices), query, where);
}

}  // namespace

Search searchFor(FarmRequest request, Observer& observer) {
    refuseContradictions(request);
    adoptStoredDefaults(request);
    SearchSettings& settings = request.search;
    const bool isEarlierRun = earlierManifest(settings.run).has_value();
    const bool hasUsualArea = !settings.area.isGiven();
    if (hasUsualArea) chooseUsualArea(settings);
    const std::optional<Block> centerOfSave = placeLandmark(settings, observer);
    FarmRules rules = rulesOf(request.score, settings.choice, rankingOf(request), settings.rule);
    if (rules.biomes) noteDataPacks(settings.choice, observer);
    if (const i32 lowest = rules.spawning.floors.front();
        rules.feetY() - lowest > rules.spawning.uprightRange)
        observer.say("Note: floors below y = {} are out of range from y = {}, and add nothing.",
                     rules.feetY() - rules.spawning.uprightRange, rules.feetY());
    if (const Block center = settings.area.centerBlock(); hasUsualArea)
        observer.say("No area is given, so this searches within {} blocks of block {},{}.",
                     withCommas(FarmRequest::kUsualRadius.count), center.x, center.z);
    if (settings.area.is<Area::World>()) noteIfShippedForBedrock(rules.rule, "farms", observer);
    // There, rows have no block to stand on.
    const bool namesCorners = settings.isInBlocks && rules.rule.isBedrock();
    if (settings.isInBlocks && !isEarlierRun && !namesCorners) {
        rules.ranking.centerBlock = settings.area.centerBlock();
        rules.area = blockAreaOf(settings.area);
    }
    if (request.hunts) {
        if (!isEarlierRun && rules.ranking.apart != 0) rules.ranking.onePer = OnePer::site;
        if (!settings.run.timeLimit) settings.run.timeLimit = FarmRequest::kUsualHuntSeconds;
        observer.note(
            "For the best farms of longer hunts, see `pipeline_bench shipped best-farms.csv`.");
    }

    const Score score = rules.score();
    NamedWhere named = resolveArea(std::move(settings.area), worldFor(score.size, score.anchor()),
                                   nullptr, settings.threads, observer);
    if (rules.area) named = {Where(rules.area->chunks()), nameOf(*rules.area)};
    const bool isOverAllSeeds = settings.worlds.empty();
    if (rules.area && isOverAllSeeds && !request.hunts)
        named.where = sitesForAllSeeds(named.where, *rules.area);
    FarmQuery query{
        {},
        named.where,
        rules,
        onlyKernelOf(settings, isOverAllSeeds ? Stage::seeds : Stage::farm, named.where)};
    if (!isOverAllSeeds) query.seeds = takeDistinctWorlds(settings, named.where, true);

    Search search{farmHeading(rules),
                  rules.additions(namesCorners),
                  {.label = "farm",
                   .fullSeeds = settings.fullSeeds,
                   .isInBlocks = namesCorners,
                   .centerOfSave = centerOfSave},
                  settings.kernels,
                  settings.run};
    if (!isOverAllSeeds) search.coreSeconds = mostCoreSeconds(query);
    search.makeTask = [query = std::move(query), name = named.name, hunts = request.hunts,
                       isEarlierRun, wasSiteBySite = wasStoredSiteBySite(settings.run),
                       &observer](Devices devices) -> std::unique_ptr<Task> {
        if (hunts) return std::make_unique<HuntTask>(std::move(devices), query, name, observer);
        return taskFor(std::move(devices), query, name, isEarlierRun, wasSiteBySite);
    };
    return search;
}

}  // namespace slime
