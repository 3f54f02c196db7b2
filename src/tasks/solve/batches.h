// Cuts a query into pieces that take a fraction of a second and fit the buffers.
//
// Pieces follow the search order: by position, then root, then middle. So where they are cut, which
// depends on the device and the clock, never shows in a result.
#pragma once

#include <optional>

#include "tasks/solve/estimate.h"
#include "tasks/solve/solve_query.h"

namespace slime {

class PieceCutter {
public:
    // The whole query from the position `first` on, or the stretch and keys of one piece.
    explicit PieceCutter(const SolveQuery& query, u64 first = 0);
    PieceCutter(const SolveQuery& query, const Piece& piece);

    // About so many positions, which may be a small fraction of one. Nothing at the end.
    std::optional<Piece> next(double positions);

private:
    u64 endOfRootsWithoutJob(Position at) const;

    const SolveQuery& query_;
    u64 index_;
    u64 key_;
    // The last position ends at lastKeyEnd_.
    u64 endIndex_;
    u64 lastKeyEnd_;
};

// To recheck, sort and print one match.
constexpr double kSecondsPerListedMatch = 2e-7;

// A model of the time that one core needs for an average position.
double modelledCoreSeconds(const SolveQuery& query, const Estimate& estimate);

// Chooses the size of one device's next piece from the time that the earlier ones took.
class PieceSizer {
public:
    PieceSizer(const SolveQuery& query, const Estimate& estimate, const DeviceInfo& device);

    double positions() const { return positions_; }

    void onSolved(double positions, double seconds);
    void onOverBudget(double positions);

private:
    double fitsBuffers_;
    double positions_;
    double growth_;
    double recentPositions_ = 0;
    double recentSeconds_ = 0;
};

}  // namespace slime
