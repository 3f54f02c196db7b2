// Runs a query's batches on one device. It learns how large they should be, and cuts up one that
// passes the budget.
#pragma once

#include <functional>
#include <stdexcept>

#include "core/stop.h"
#include "tasks/solve/batches.h"
#include "tasks/solve/form_solver.h"

namespace slime {

inline std::vector<u32> startsWithin(const SolveBatch& batch, std::span<const u64> unitStarts) {
    std::vector<u32> indices;
    for (auto start = std::ranges::upper_bound(unitStarts, batch.first);
         start != unitStarts.end() && *start < batch.first + batch.size(); ++start) {
        if (indices.empty()) indices.push_back(0);
        indices.push_back(u32(*start - batch.first));
    }
    return indices;
}

struct SolvedBatch {
    SolveBatch batch;
    // The indices at which its units start, if it reaches into several.
    std::vector<u32> unitStarts;
    // Its hits are in any order.
    BatchResult result;

    size_t bytes() const {
        return result.hits.size() * sizeof(Hit) + batch.positions.size() * sizeof(Position) +
               batch.columns.size() * sizeof(Column);
    }
};

class BatchSolver {
public:
    using Take = std::function<void(SolvedBatch)>;

    BatchSolver(Device& device, const SolveQuery& query, const Estimate& estimate,
                bool withRedraws = true)
        : query_(query),
          solver_(device, query,
                  {.takesColumns = query.where.hasColumns(), .withRedraws = withRedraws}),
          sizer_(query, estimate, device.info()) {}

    double positionsWanted() const { return sizer_.positions(); }

    // A span of some of the query's positions, in search order. False if `stop` cut it short.
    // NOLINTNEXTLINE(misc-no-recursion): each level at least halves the batch.
    bool solve(const Where& where, Span span, std::span<const u64> unitStarts, const Stop& stop,
               const Take& take, KeyRange keys = {}) {
        BatchCutter cutter(query_, where, span, keys);
        while (std::optional<SolveBatch> batch = cutter.next(sizer_.positions())) {
            if (stop) return false;
            std::vector<u32> starts = startsWithin(*batch, unitStarts);
            BatchResult result = solver_.run(
                *batch, {query_.pipeline, query_.goal, batch->keys, query_.budget, starts, false});
            if (!result.overBudget) {
                sizer_.onSolved(batch->share(), result.times.hostMs / 1000);
                take({std::move(*batch), std::move(starts), std::move(result)});
                continue;
            }
            if (batch->keys.end - batch->keys.begin == 1)
                throw std::logic_error("the budget is too small for a single middle");
            sizer_.onOverBudget(batch->share());
            if (!solve(where, {batch->first, batch->size()}, unitStarts, stop, take, batch->keys))
                return false;
        }
        return true;
    }

private:
    const SolveQuery& query_;
    FormSolver solver_;
    BatchSizer sizer_;
};

}  // namespace slime
