// The plan of `clusters`: a strip is a patch of a region, or a run of a list. The rows are `cluster
// SEED X Z`, and then the offsets of each chunk.
//
// A unit keeps the clusters that were among the best at its time. So its rows differ from run to
// run, but always include all that can matter, and the result is the same.
#pragma once

#include "tasks/clusters/cluster_board.h"
#include "tasks/common/strip_plan.h"

namespace slime {

class ClusterPlan final : public StripPlan {
public:
    ClusterPlan(StripLayout given, ClusterRules asked) : StripPlan(given), rules(asked) {
        noun = "chunk";
    }
    static ClusterPlan in(const Manifest& manifest);
    void addTo(Manifest& manifest) const;

    ResultHeading heading(bool fullSeeds) const override;
    std::unique_ptr<Lister> lister(bool fullSeeds, ResultSink& rows) const override;
    bool isOrdered() const override { return false; }

    ClusterRules rules;
};

ResultHeading clusterHeading(const ClusterRules& rules, bool fullSeeds);

void storeCluster(const Cluster& cluster, RowSink& sink);
// Throws if the reference rejects one.
void listClusters(std::span<const Cluster> clusters, const ClusterRules& rules, ResultSink& rows);

}  // namespace slime
