// The loop of a `solve` that streams its rows: every device takes pieces from one queue, and hands
// them in in order.
#pragma once

#include <atomic>
#include <memory>

#include "tasks/solve/collector.h"
#include "tasks/solve/estimate.h"

namespace slime {

// The back ends must be prepared for the pattern. Ends early, between pieces, once `stop` is set.
Totals drive(std::span<const std::unique_ptr<Backend>> backends, const SolveQuery& query,
             const Estimate& estimate, RowSink& writer, const std::atomic<bool>& stop);

}  // namespace slime
