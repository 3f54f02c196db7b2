// Takes the solved pieces of some units, and hands each unit to a sink as soon as it is whole.
#pragma once

#include "tasks/solve/batch_solver.h"
#include "tasks/solve/collector.h"
#include "tasks/solve/solve_plan.h"

namespace slime {

class UnitRecorder {
public:
    // None of the units is a redraw unit.
    UnitRecorder(const SolveQuery& whole, const Plan& plan, std::span<const u32> units,
                 UnitSink& sink);
    UnitRecorder(const UnitRecorder&) = delete;
    UnitRecorder& operator=(const UnitRecorder&) = delete;
    ~UnitRecorder() = default;

    // For the positions of these units, one after the other.
    const SolveQuery& query() const { return query_; }

    void take(SolvedPiece solved);

    std::span<const UnitTally> finished() const { return std::span(tallies_).first(finished_); }
    const Totals& totals() const { return collector_.totals(); }

private:
    std::vector<Span> lineUp(const Plan& plan, std::span<const u32> units);
    void shareOut(const SolvedPiece& solved);
    void finishUnitsBefore(u64 index);

    UnitSink& sink_;
    std::vector<UnitTally> tallies_;
    std::vector<u64> starts_;
    Where where_;
    SolveQuery query_;
    Collector collector_;
    size_t finished_ = 0;
    u64 matchesOfFinished_ = 0;
};

}  // namespace slime
