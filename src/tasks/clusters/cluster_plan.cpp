#include "tasks/clusters/cluster_plan.h"

#include "tasks/common/match_columns.h"
#include "tasks/common/rule_identity.h"

namespace slime {
namespace {

class ClusterLister final : public Lister {
public:
    ClusterLister(const ClusterRules& rules, ResultSink& rows)
        : rules_(rules), board_(rules), rows_(rows) {}

    void add(const Row& row) override {
        const std::span<const i64> numbers = row.numbers;
        Cluster cluster{numbers[0], {i32(numbers[1]), i32(numbers[2])}, {}};
        for (size_t i = 3; i + 1 < numbers.size(); i += 2)
            cluster.cells.push_back({i32(numbers[i]), i32(numbers[i + 1])});
        board_.add(cluster);
    }

    void finish() override {
        const std::vector<Cluster> clusters = board_.listed();
        listClusters(clusters, rules_, rows_);
        listed_ = clusters.size();
    }

    u64 keptOf(u64 /*matches*/) const override { return listed_; }
    std::string describe(u64 matches) const override {
        return counted(matches, rules_.noun(), fmt::format("{}s", rules_.noun()));
    }

private:
    const ClusterRules& rules_;
    ClusterBoard board_;
    ResultSink& rows_;
    u64 listed_ = 0;
};

}  // namespace

ClusterPlan ClusterPlan::in(const Manifest& manifest) {
    const auto number = [&](std::string_view name) { return manifest.get<i64>(name); };
    return {StripLayout::in(manifest),
            {manifest.get<bool>("rectangles") ? ClusterKind::rectangle : ClusterKind::group,
             u64(number("top")),
             {i32(number("center_x")), i32(number("center_z"))},
             ruleIn(manifest)}};
}

void ClusterPlan::addTo(Manifest& manifest) const {
    manifest.add("rectangles", rules.kind == ClusterKind::rectangle).add("top", rules.top);
    manifest.add("center_x", rules.center.x).add("center_z", rules.center.z);
    addRuleTo(manifest.add("rows_vary", true), rules.rule);
}

ResultHeading ClusterPlan::heading(bool fullSeeds) const {
    return clusterHeading(rules, fullSeeds);
}

std::unique_ptr<Lister> ClusterPlan::lister(bool /*fullSeeds*/, ResultSink& rows) const {
    return std::make_unique<ClusterLister>(rules, rows);
}

ResultHeading clusterHeading(const ClusterRules& rules, bool fullSeeds) {
    using enum ColumnType;
    refuseFullSeedsOfKnownWorlds(fullSeeds);
    return {.columns = {{"seed", seed},
                        {"x", chunk},
                        {"z", chunk},
                        {"chunks", count},
                        {"pattern", text},
                        {"label", label, Audience::people},
                        {"place_x", block, Audience::people},
                        {"place_z", block, Audience::people}},
            .seeds = ResultHeading::Seeds::ranked,
            .places = {{"Cluster", cornerOfChunk(rules.center)}}};
}

void storeCluster(const Cluster& cluster, RowSink& sink) {
    std::vector<i64> numbers = {cluster.seed, cluster.corner.x, cluster.corner.z};
    for (const auto [dx, dz] : cluster.cells) numbers.insert(numbers.end(), {dx, dz});
    sink.add({"cluster", numbers});
}

void listClusters(std::span<const Cluster> clusters, const ClusterRules& rules, ResultSink& rows) {
    for (const Cluster& cluster : clusters) {
        if (!isWholeCluster(cluster, rules.kind, rules.rule))
            fail("the reference rejects the cluster of seed {} at {},{}: this program is at fault",
                 cluster.seed, cluster.corner.x, cluster.corner.z);
        const Block place = middleOfChunk(cluster.middle());
        const std::string pattern = cluster.pattern();
        const std::string label =
            rules.kind == ClusterKind::group
                ? counted(cluster.chunks(), "chunk", "chunks")
                : fmt::format("{}x{}", cluster.box().width, cluster.box().height);
        rows.row(std::array<Value, 8>{cluster.seed, cluster.corner.x, cluster.corner.z,
                                      cluster.chunks(), pattern, label, place.x, place.z});
    }
}

}  // namespace slime
