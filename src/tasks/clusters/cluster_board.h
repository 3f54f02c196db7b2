// What `clusters` lists, and the best of those that have been found.
#pragma once

#include <mutex>
#include <set>

#include "core/nearness.h"
#include "tasks/clusters/cluster.h"

namespace slime {

struct ClusterRules {
    ClusterKind kind;
    u64 top;
    Position center;
    SlimeRule rule = SlimeRule();

    std::string_view noun() const { return kind == ClusterKind::group ? "cluster" : "rectangle"; }
};

// It serves any thread, and a cluster may come more than once.
class ClusterBoard {
public:
    explicit ClusterBoard(const ClusterRules& rules)
        : top_(rules.top), best_(IsBetter{{rules.center, 0}}) {}

    void add(const Cluster& cluster) {
        const std::scoped_lock lock(mutex_);
        best_.insert(cluster);
        if (best_.size() > top_) best_.erase(std::prev(best_.end()));
    }

    bool holds(const Cluster& cluster) const {
        const std::scoped_lock lock(mutex_);
        return best_.contains(cluster);
    }

    // The fewest chunks with which a cluster may yet be listed.
    u32 least() const {
        const std::scoped_lock lock(mutex_);
        return best_.size() == top_ ? best_.rbegin()->chunks() : 1;
    }

    std::vector<Cluster> listed() const {
        const std::scoped_lock lock(mutex_);
        return {best_.begin(), best_.end()};
    }

private:
    struct IsBetter {
        Nearest nearest;

        bool operator()(const Cluster& one, const Cluster& other) const {
            const auto rankOf = [&](const Cluster& cluster) {
                return std::tuple(~cluster.chunks(), nearest.rankOf(cluster.corner), cluster.seed);
            };
            return rankOf(one) != rankOf(other) ? rankOf(one) < rankOf(other)
                                                : one.pattern() < other.pattern();
        }
    };

    u64 top_;
    mutable std::mutex mutex_;
    std::set<Cluster, IsBetter> best_;
};

}  // namespace slime
