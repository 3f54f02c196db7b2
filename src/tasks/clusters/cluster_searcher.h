// Searches strips of worlds on one device, in batches of a fraction of a second, and for clusters
// that must be larger as more are found.
#pragma once

#include "core/stop.h"
#include "core/thread_pool.h"
#include "core/where.h"
#include "tasks/clusters/cluster_board.h"
#include "tasks/common/batch_size.h"

namespace slime {

struct ClusterQuery {
    // Of a list, in one strip.
    static constexpr u64 kListed = 4096;

    // Distinct.
    std::vector<u64> seeds;
    Where where;
    ClusterRules rules;

    u64 stripsPerWorld() const;
    double chunks() const { return double(seeds.size()) * double(where.size()); }
    double modelledCoreSeconds() const;
};

// About the size of the cluster of that rank, among so many chunks.
u32 expectedClusterSize(ClusterKind kind, double chunks, double rank);

struct FoundCluster {
    u64 strip;
    Cluster cluster;
};

struct SearchedPatches {
    Span strips;
    // By strip. One that reaches over several may come with each.
    std::vector<FoundCluster> clusters;
    double ms;
};

class ClusterSearcher {
public:
    ClusterSearcher(Device& device, const ClusterQuery& query, ClusterBoard& board);

    u64 stripsWanted() const;
    // False if `stop` cut it short.
    bool search(Span strips, const Stop& stop, const std::function<void(SearchedPatches)>& take);

private:
    struct Candidate {
        u64 strip;
        Position chunk;
    };

    std::vector<Candidate> candidatesIn(Span strips, u32 least);
    std::vector<FoundCluster> clustersIn(Span strips, u32 least);

    const ClusterQuery& query_;
    ClusterBoard& board_;
    u64 perWorld_;
    std::unique_ptr<ClusterFinder> finder_;
    ThreadPool pool_;
    // In strips.
    BatchSize batch_;
};

}  // namespace slime
