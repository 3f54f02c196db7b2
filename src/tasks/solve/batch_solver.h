// Runs a query's batches on one device. It learns how large they should be, and cuts up one that
// passes the budget.
#pragma once

#include <functional>

#include "platform/stop.h"
#include "tasks/solve/batches.h"

namespace slime {

struct SolvedBatch {
    SolveBatch batch;
    // The indices at which its units start, if it reaches into several.
    std::vector<u32> unitStarts;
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
                bool withRedraws = true);

    double positionsWanted() const { return sizer_.positions(); }

    // A span of some of the query's positions, in search order. False if `stop` cut it short.
    bool solve(const Where& where, Span span, std::span<const u64> unitStarts, const Stop& stop,
               const Take& take, KeyRange keys = {});

private:
    const SolveQuery& query_;
    std::unique_ptr<SeedSolver> solver_;
    BatchSizer sizer_;
};

}  // namespace slime
