#include "tasks/solve/unit_recorder.h"

#include <algorithm>

namespace slime {

UnitRecorder::UnitRecorder(const SolveQuery& whole, const Plan& plan, std::span<const u32> units,
                           UnitSink& sink)
    : sink_(sink),
      where_(whole.where.select(lineUp(plan, units))),
      query_(whole.over(where_)),
      collector_(query_, sink, [this](u64 index) { finishUnitsBefore(index); }) {
    query_.unitStarts = starts_;
    query_.withRedraws = !plan.outline().isCensus;
}

std::vector<Span> UnitRecorder::lineUp(const Plan& plan, std::span<const u32> units) {
    std::vector<Span> spans;
    for (const u32 unit : units) {
        starts_.push_back(starts_.empty() ? 0 : starts_.back() + tallies_.back().positions);
        UnitTally& tally = tallies_.emplace_back(UnitTally{.unit = unit});
        for (const Span span : plan.spansOf(unit)) {
            spans.push_back(span);
            tally.positions += span.count;
        }
    }
    return spans;
}

void UnitRecorder::take(SolvedPiece solved) {
    shareOut(solved);
    collector_.take(solved.piece, std::move(solved.result));
}

// Jobs are counted for each unit. The root stage's time is shared by positions, and the rest by
// jobs.
void UnitRecorder::shareOut(const SolvedPiece& solved) {
    const auto& [piece, result, ms] = solved;
    const double searchMs = result.jobs == 0 ? 0 : std::max(0.0, ms - result.times.rootMs);
    const size_t parts = std::max<size_t>(1, piece.partStarts.size());
    for (size_t part = 0; part < parts; ++part) {
        const u32 begin = part == 0 ? 0 : piece.partStarts[part];
        const u32 end = part + 1 == parts ? piece.stretch.size() : piece.partStarts[part + 1];
        const u64 jobs = parts == 1 ? result.jobs : result.jobsByPart[part];
        UnitTally& tally = tallies_[finished_ + part];
        if (piece.startsJobs()) tally.jobs += jobs;
        tally.microseconds +=
            u64(1000 * ((ms - searchMs) * (end - begin) / piece.stretch.size() +
                        searchMs * double(jobs) / double(std::max<u64>(result.jobs, 1))));
    }
}

void UnitRecorder::finishUnitsBefore(u64 index) {
    for (;
         finished_ < tallies_.size() && starts_[finished_] + tallies_[finished_].positions <= index;
         ++finished_) {
        UnitTally& tally = tallies_[finished_];
        tally.matches = totals().matches - std::exchange(matchesOfFinished_, totals().matches);
        sink_.endUnit(tally);
    }
}

}  // namespace slime
