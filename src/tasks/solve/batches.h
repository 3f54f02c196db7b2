// Cuts positions into batches that take a fraction of a second and fit the buffers.
//
// Batches follow the search order: by position, then root, then middle. So where they are cut,
// which depends on the device and the clock, never shows in a result.
#pragma once

#include <optional>

#include "tasks/solve/estimate.h"

namespace slime {

// Whole positions, or a key range of one.
struct SolveBatch : Batch {
    // The number of its first position.
    u64 first = 0;
    KeyRange keys = {};

    // A job that is cut into key ranges counts in its first.
    bool startsJobs() const { return keys.begin % kMiddleCount == 0; }
    bool endsPosition() const { return keys.end == kSearchKeyCount; }
    double share() const {
        return size() * (double(keys.end - keys.begin) / double(kSearchKeyCount));
    }
};

class BatchCutter {
public:
    // The positions of the span. The keys start in its first one, and end in its last.
    BatchCutter(const SolveQuery& query, const Where& where, Span span, KeyRange keys = {})
        : query_(query),
          where_(where),
          index_(span.first),
          key_(keys.begin),
          endIndex_(span.first + span.count),
          lastKeyEnd_(keys.end) {}

    // About so many positions, which may be a small fraction of one. Nothing at the end.
    std::optional<SolveBatch> next(double positions);

private:
    u64 endOfRootsWithoutJob(Position at) const;

    const SolveQuery& query_;
    const Where& where_;
    u64 index_;
    u64 key_;
    u64 endIndex_;
    u64 lastKeyEnd_;
};

// Chooses the size of one device's next batch from the time that the earlier ones took.
class BatchSizer {
public:
    BatchSizer(const SolveQuery& query, const Estimate& estimate, const DeviceInfo& device);

    double positions() const { return positions_; }

    void onSolved(double positions, double seconds);
    void onOverBudget(double positions);

private:
    double wantedSeconds_;
    double fitsBuffers_;
    double positions_;
    double growth_;
    double recentPositions_ = 0;
    double recentSeconds_ = 0;
};

}  // namespace slime
