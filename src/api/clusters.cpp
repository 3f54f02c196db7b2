// From a ClustersRequest to its task.
#include "api/checks.h"
#include "api/handlers.h"
#include "tasks/clusters/cluster_task.h"

namespace slime {

Search searchFor(ClustersRequest request, Observer& observer) {
    constexpr i64 kMostListed = 100'000;
    SearchSettings& settings = request.search;
    if (settings.worlds.empty())
        fail("give your world with --seed S, --save PATH or --edition bedrock");
    const std::optional<Block> centerOfSave = placeLandmark(settings, observer);
    const ClusterRules rules{
        request.kind,
        u64(within("--top", request.top.value_or(ClustersRequest::kUsualTop), 1, kMostListed)),
        settings.area.centerChunk(), settings.rule};
    if (!settings.area.isGiven()) {
        settings.area.extent = Area::Around{ClustersRequest::kUsualRadius};
        observer.say("No area is given, so this searches within {} chunks of chunk {},{}.",
                     ClustersRequest::kUsualRadius.count, rules.center.x, rules.center.z);
    }
    if (settings.area.is<Area::World>()) noteIfShippedForBedrock(rules.rule, "clusters", observer);
    const NamedWhere named = resolveArea(std::move(settings.area), worldFor({1, 1}), nullptr,
                                         settings.threads, observer);
    onlyKernelOf(settings, Stage::cluster, named.where);
    ClusterQuery query{takeDistinctWorlds(settings, named.where, true), named.where, rules};

    Search search{clusterHeading(rules, settings.fullSeeds),
                  Additions::of(settings.isInBlocks, rules.rule),
                  {"clusters", false, false, settings.isInBlocks, centerOfSave},
                  settings.kernels,
                  settings.run};
    search.coreSeconds = query.modelledCoreSeconds();
    search.makeTask = [query = std::move(query), name = named.name](Devices devices) {
        return std::make_unique<ClusterTask>(std::move(devices), query, name);
    };
    return search;
}

}  // namespace slime
