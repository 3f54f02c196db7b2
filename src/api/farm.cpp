// From a FarmRequest to one of three tasks: in known worlds, over all seeds, or a hunt.
#include "api/checks.h"
#include "api/handlers.h"
#include "tasks/best_seeds/best_seeds_task.h"
#include "tasks/farm/farm_task.h"
#include "tasks/hunt/hunt_task.h"

namespace slime {
namespace {

void refuseContradictions(const FarmRequest& request) {
    const bool isFewest = request.score.by == ScoreBy::fewest;
    if (isFewest && request.atLeast) fail("--at-least excludes --fewest");
    if (!request.search.worlds.empty()) {
        refuseFullSeedsOfKnownWorlds(request.search.fullSeeds);
        if (request.hunts)
            fail(
                "--hunt looks for seeds, so it takes none. Without it, a known world is searched "
                "in full");
        return;
    }
    if (isFewest) fail("--fewest needs your world's seed: add --seed S");
    if (!request.search.area.isGiven())
        fail(
            "give your world's seed with --seed S. To search all seeds, say where: --at X,Z for "
            "one site, or --hunt with --radius R or --world");
}

Ranking rankingOf(const FarmRequest& request) {
    constexpr i64 kMostListed = 100'000;
    constexpr i64 kFurthestApart = 100'000;
    constexpr i64 kHighestScore = 65'535;
    return {
        request.search.area.centerChunk(),
        request.atLeast && !request.top
            ? 0
            : u64(within("--top", request.top.value_or(FarmRequest::kUsualTop), 1, kMostListed)),
        u32(within("--at-least", request.atLeast.value_or(0), 0, kHighestScore)),
        u32(within("--apart", request.apart, 0, kFurthestApart))};
}

bool isQuickOnCpu(const FarmQuery& query) {
    constexpr double kFewSites = 1e7;
    return !query.seeds.empty() &&
           query.sites() <= (query.where.region() != nullptr ? kFewSites : kFewSites / 1000);
}

}  // namespace

Search searchFor(FarmRequest request, Observer& observer) {
    refuseContradictions(request);
    auto& [worlds, area, rule, fullSeeds, kernels, run] = request.search;
    const FarmRules rules = rulesOf(request.score, rankingOf(request), rule);
    if (rules.by == ScoreBy::blocks && request.score.mask)
        observer.note(
            "Note: the score is in blocks, so the mask only fills the column `chunks`. To rank by "
            "it, add --by chunks.");
    if (!area.isGiven()) {
        const Blocks radius = FarmRequest::kUsualRadius;
        area.extent = Area::Around{radius};
        observer.say(
            "Note: no area is given, so this searches within {} blocks of chunk {},{} (--radius {} "
            "--blocks).",
            withCommas(radius.count), rules.ranking.center.x, rules.ranking.center.z, radius.count);
    }
    if (request.hunts && !run.timeLimit) run.timeLimit = FarmRequest::kUsualHuntSeconds;

    const Score score = rules.score();
    const NamedWhere named =
        resolveArea(std::move(area), worldFor(score.size, score.anchor()), nullptr, observer);
    FarmQuery query{
        {},
        named.where,
        rules,
        onlyKernelOf(kernels, worlds.empty() ? Stage::seeds : Stage::farm, named.where)};
    if (!worlds.empty()) query.seeds = distinctWorlds(std::move(worlds), named.where, true);

    Search search{farmHeading(rules), {"farm", fullSeeds}, kernels, run};
    if (isQuickOnCpu(query)) search.devices = DevicesWanted::cpuWillDo;
    search.makeTask = [query = std::move(query), name = named.name, hunts = request.hunts,
                       &observer](Devices devices) -> std::unique_ptr<Task> {
        if (!query.seeds.empty())
            return std::make_unique<FarmTask>(std::move(devices), query, name);
        if (hunts) return std::make_unique<HuntTask>(std::move(devices), query, name, observer);
        return std::make_unique<BestSeedsTask>(std::move(devices), query, name);
    };
    return search;
}

}  // namespace slime
