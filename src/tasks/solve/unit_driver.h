// The loop of a run that goes by units: every device takes them from one queue, and has its own
// sink.
#pragma once

#include <atomic>
#include <memory>

#include "tasks/solve/collector.h"
#include "tasks/solve/estimate.h"
#include "tasks/solve/solve_plan.h"

namespace slime {

struct UnitRun {
    const SolveQuery& query;
    const Plan& plan;
    const Estimate& estimate;
    // In this order.
    std::span<const u32> units;
    const std::atomic<bool>& stop;
};

// The back ends must be prepared for the pattern. The totals are those of the units that were
// finished.
Totals driveUnits(std::span<const std::unique_ptr<Backend>> backends,
                  std::span<UnitSink* const> sinks, const UnitRun& run);

}  // namespace slime
