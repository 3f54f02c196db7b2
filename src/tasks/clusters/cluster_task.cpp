#include "tasks/clusters/cluster_task.h"

#include <utility>

#include "io/text/seeds.h"
#include "tasks/common/where_identity.h"
#include "tasks/scan/known_scans.h"

namespace slime {
namespace {

// The only large rectangle in its area has a chunk that gains.
bool findsKnownCluster(Device& device) {
    const u64 seed = 3687506743285;
    const Position at = KnownCase::redrawnBlock().at;
    const Peeling batch = ClusterPatches(areaAround(at, 200, 1).outline)
                              .peeling(SlimeRule(), {&seed, 1}, 0, 1, ClusterKind::rectangle, 16);
    const std::vector<Spot> found = device.clusterFinder()->candidatesOf(batch);
    const std::set<reference::Chunk> group = reference::groupOf(seed, {at.x, at.z}, {});
    return !found.empty() && std::ranges::all_of(found, [&](Spot spot) {
        return group.contains({batch.chunkOf(spot).x, batch.chunkOf(spot).z});
    });
}

class ClusterWorker final : public Worker {
public:
    ClusterWorker(Device& device, const ClusterQuery& query, const ClusterPlan& plan,
                  ClusterBoard& board, std::atomic<double>& searchMs)
        : plan_(plan),
          searchMs_(searchMs),
          searcher_(device, query, board),
          check_(device, [&device] { return findsKnownCluster(device); }) {}

    size_t unitsWanted() const override {
        return searcher_.stripsWanted() / plan_.layout.stripsPerUnit;
    }

    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) override {
        const auto take = [&](SearchedPatches searched) {
            check_.runIfDue();
            searchMs_ += searched.ms;
            const auto chunks = double(chunksIn(searched.strips));
            const size_t bytes = searched.clusters.size() * sizeof(FoundCluster);
            outbox.post(chunks, bytes, [this, searched = std::move(searched)](UnitSink& sink) {
                write(searched, sink);
            });
        };
        if (std::ranges::all_of(plan_.stripsOf(units),
                                [&](Span strips) { return searcher_.search(strips, stop, take); }))
            return true;
        outbox.post(0, 0, [this](UnitSink& sink) { sink.cutShort(tally_); });
        return false;
    }

private:
    // Every strip counts as an equal share of them.
    u64 chunksIn(Span strips) const {
        const auto before = [&](u64 strip) {
            return u64(__uint128_t{plan_.positions} * strip / plan_.layout.strips());
        };
        return before(strips.first + strips.count) - before(strips.first);
    }

    // Off the device's thread. Each unit ends with its last strip.
    void write(const SearchedPatches& searched, UnitSink& sink) {
        auto next = searched.clusters.begin();
        const u64 end = searched.strips.first + searched.strips.count;
        for (Span part{searched.strips.first, 0}; part.first < end; part.first += part.count) {
            const auto unit = u32(part.first / plan_.layout.stripsPerUnit);
            const Span whole = plan_.stripsOf(unit, unit);
            part.count = std::min(end, whole.first + whole.count) - part.first;
            for (; next != searched.clusters.end() && next->strip < part.first + part.count;
                 ++next, ++tally_.matches)
                storeCluster(next->cluster, sink);
            tally_.positions += chunksIn(part);
            tally_.microseconds += u64(1000 * searched.ms) * part.count / searched.strips.count;
            if (whole.first + whole.count <= end) sink.endUnit(unit, std::exchange(tally_, {}));
        }
    }

    const ClusterPlan& plan_;
    std::atomic<double>& searchMs_;
    ClusterSearcher searcher_;
    SelfCheck check_;
    Tally tally_;
};

// Run directories depend on this figure.
StripLayout clusterLayoutOf(const ClusterQuery& query) {
    constexpr double kSecondsPerStrip = 5e-5;
    return StripLayout::of(query.seeds.size(), query.stripsPerWorld(), kSecondsPerStrip,
                           query.seeds.size() * query.where.size());
}

}  // namespace

ClusterTask::ClusterTask(Devices devices, ClusterQuery query, std::string where)
    : DeviceTask(std::move(devices),
                 {.pattern = "", .patternName = "", .where = std::move(where), .remedy = ""}),
      query_(std::move(query)),
      plan_(clusterLayoutOf(query_), query_.rules),
      board_(query_.rules) {}

std::unique_ptr<Worker> ClusterTask::worker(Device& device) {
    return std::make_unique<ClusterWorker>(device, query_, plan_, board_, searchMs_);
}

std::string ClusterTask::describeWanted() const {
    const ClusterRules& rules = query_.rules;
    return fmt::format("the {}largest {}{}{}", rules.top == 1 ? "" : withCommas(rules.top) + ' ',
                       rules.noun(), rules.top == 1 ? "" : "s", remarkOn(rules.rule));
}

Manifest ClusterTask::manifest() const {
    const std::string where = identityOf(query_.where);
    Manifest manifest;
    manifest.add("task", std::string("clusters"))
        .add("query", fmt::format("{} in {}, in {}", describeWanted(), where,
                                  nameOfWorlds(query_.seeds, query_.rules.rule)))
        .add("where", where);
    plan_.addTo(manifest);
    plan_.addLayoutTo(manifest, query_.seeds);
    return manifest;
}

double ClusterTask::modelledSeconds() const {
    return query_.modelledCoreSeconds() / firstDevice().info().worthInCores / deviceCount();
}

// From some real batches at the middle, where a circle has all its patches. In Bedrock edition they
// would say little, since the search quickens as it goes.
double ClusterTask::forecastSeconds() {
    constexpr double kSampleSeconds = 0.3;
    if (query_.rules.rule.isBedrock() || modelledSeconds() < kSampleSeconds)
        return modelledSeconds();
    ClusterBoard board(query_.rules);
    Stop stop;
    stop.setTimeLimit(kSampleSeconds);
    const u64 strips = plan_.layout.strips();
    double secondsPerStrip = 0;
    ClusterSearcher(firstDevice(), query_, board)
        .search({strips / 2, strips - strips / 2}, stop, [&](const SearchedPatches& searched) {
            secondsPerStrip = searched.ms / 1000 / double(searched.strips.count);
        });
    const Region* region = query_.where.region();
    const double share = region == nullptr ? 1
                                           : double(region->size()) / double(region->width()) /
                                                 double(region->height());
    return secondsPerStrip == 0 ? modelledSeconds()
                                : secondsPerStrip * double(strips) * share / deviceCount();
}

std::string ClusterTask::describeForecast(double seconds) const {
    return fmt::format(
        "chunks: {}\nworlds: {}\nexpected largest: {} chunks\nexpected time: {}\ndevice: {}\n",
        query_.where.size(), query_.seeds.size(),
        expectedClusterSize(query_.rules.kind, query_.chunks(), 0.5), duration(seconds),
        deviceName());
}

std::string ClusterTask::describe(const Tally& done, bool isWhole) const {
    return fmt::format(
        "{} {} {}, in {}, for {} on {}",
        isWhole ? "Searched" : "Finished about " + withCommas(done.positions) + " of",
        counted(plan_.positions, "chunk", "chunks"), wording_.where,
        nameOfWorlds(query_.seeds, query_.rules.rule), describeWanted(), deviceName());
}

void ClusterTask::addStatistics(Json& json) const {
    json.update({{"backend", firstDevice().info().backend},
                 {"device", deviceName()},
                 {"search_ms", searchMs_.load()},
                 {"worlds", query_.seeds.size()}});
}

}  // namespace slime
