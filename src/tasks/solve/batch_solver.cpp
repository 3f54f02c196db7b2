#include "tasks/solve/batch_solver.h"

#include <algorithm>
#include <stdexcept>

#include "tasks/solve/self_check.h"

namespace slime {

PieceSolver::PieceSolver(Backend& backend, const SolveQuery& query, const Estimate& estimate,
                         const std::atomic<bool>& stop)
    : backend_(backend), stop_(stop), sizer_(query, estimate, backend.info()) {}

// NOLINTNEXTLINE(misc-no-recursion): each level at least halves the piece.
bool PieceSolver::solve(const SolveQuery& query, const Piece& piece, const Take& take) {
    if (stop_) return false;
    if (sinceCheck_.ms() >= 1000 * query.secondsBetweenChecks) {
        solveKnownCase(backend_, query);
        sinceCheck_.lapMs();
    }
    const Stopwatch watch;
    BatchResult result = backend_.run(piece.batch(query), query.pipeline);
    const double ms = watch.ms();
    if (!result.overBudget) {
        if (!piece.joinsRows) sizer_.onSolved(piece.positions(), ms / 1000);
        return take({piece, std::move(result), ms});
    }
    if (piece.keys.end - piece.keys.begin == 1)
        throw std::logic_error("the budget is too small for a single middle");
    // The parts of a row join go to the search of each job, which needs far less memory.
    if (!piece.joinsRows) sizer_.onOverBudget(piece.positions());
    PieceCutter parts(query, piece);
    while (const auto part = parts.next(std::min(sizer_.positions(), piece.positions() / 2))) {
        if (!solve(query, *part, take)) return false;
    }
    return true;
}

bool PieceSolver::solveAll(const SolveQuery& query, const Take& take) {
    PieceCutter cutter(query);
    while (const std::optional<Piece> piece = cutter.next(sizer_.positions())) {
        if (!solve(query, *piece, take)) return false;
    }
    return true;
}

}  // namespace slime
