// Runs pieces on one device. It learns how large they should be, cuts up one that passes the
// budget, and checks the device now and then.
#pragma once

#include <atomic>
#include <functional>

#include "core/stopwatch.h"
#include "tasks/solve/batches.h"

namespace slime {

struct SolvedPiece {
    const Piece& piece;
    BatchResult result;
    double ms;
};

// The back end must be prepared for the pattern. The methods return false if `stop` was set or
// `take` returned false.
class PieceSolver {
public:
    using Take = std::function<bool(SolvedPiece)>;

    PieceSolver(Backend& backend, const SolveQuery& query, const Estimate& estimate,
                const std::atomic<bool>& stop);

    double positionsWanted() const { return sizer_.positions(); }

    // The query is the solver's own, or one for some of its positions. Pieces come in search order.
    bool solve(const SolveQuery& query, const Piece& piece, const Take& take);
    bool solveAll(const SolveQuery& query, const Take& take);

private:
    Backend& backend_;
    const std::atomic<bool>& stop_;
    PieceSizer sizer_;
    Stopwatch sinceCheck_;
};

}  // namespace slime
