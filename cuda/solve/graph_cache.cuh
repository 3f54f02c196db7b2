// Captured runs, for batches that come again. A graph holds pointers, counts and every argument of
// its kernels, so it serves only the very same run in the very same buffers.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

#include "runtime/buffer.cuh"
#include "search/solve/seed_solver.h"

namespace slime::gpu {

class GraphCache {
public:
    struct Key {
        Pipeline pipeline;
        u64 positions;
        Goal goal;
        KeyRange keys;
        u64 budget;

        bool operator==(const Key&) const = default;
    };

    const vendor::Graph* find(const Key& key) {
        if (releasesSeen_ != bufferReleases) clear();
        const auto found = std::ranges::find(entries_, key, &Entry::key);
        return found == entries_.end() ? nullptr : found->graph.get();
    }

    // Nothing may be allocated during a capture, so the run must have been made directly before.
    void capture(const Key& key, const vendor::Stream& stream,
                 const std::function<void()>& enqueue) {
        if (releasesSeen_ != bufferReleases || entries_.size() == kMostGraphs) clear();
        entries_.push_back({key, std::make_unique<vendor::Graph>(stream, enqueue)});
    }

    void clear() {
        entries_.clear();
        releasesSeen_ = bufferReleases;
    }

private:
    static constexpr size_t kMostGraphs = 16;

    struct Entry {
        Key key;
        std::unique_ptr<vendor::Graph> graph;
    };

    std::vector<Entry> entries_;
    u64 releasesSeen_ = 0;
};

}  // namespace slime::gpu
