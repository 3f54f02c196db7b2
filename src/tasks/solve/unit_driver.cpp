#include "tasks/solve/unit_driver.h"

#include <algorithm>
#include <mutex>
#include <tuple>

#include "core/thread_pool.h"
#include "run/progress.h"
#include "tasks/solve/unit_recorder.h"

namespace slime {
namespace {

// Nothing if it was stopped.
std::optional<std::vector<Match>> redrawMatchesOf(Backend& backend, const UnitRun& run, u32 unit) {
    constexpr u64 kChunksPerCoreAtOnce = u64{1} << 25;
    const Region& region = *run.query.where.region();
    const RedrawBatch all = run.plan.redrawsOf(unit);
    const u64 atOnce = std::max<u64>(
        1, backend.info().worthInCores * kChunksPerCoreAtOnce / (region.width() + region.height()));
    std::vector<Match> matches;
    for (u64 first = 0; first < all.inputs.size(); first += atOnce) {
        if (run.stop) return std::nullopt;
        RedrawBatch some = all;
        some.inputs = all.inputs.subspan(first, std::min(atOnce, all.inputs.size() - first));
        std::ranges::copy_if(backend.searchRedraws(some), std::back_inserter(matches),
                             [&](const Match& match) { return region.contains(match.at); });
    }
    std::ranges::sort(matches, {}, [](const Match& match) {
        return std::tuple(match.at.x, match.at.z, match.seed);
    });
    return matches;
}

// As one piece, so that they are rechecked and counted like any others.
void collect(std::span<const Match> matches, const SolveQuery& query, RowSink& sink) {
    std::vector<Position> positions;
    std::vector<Hit> hits;
    for (const Match& match : matches) {
        if (positions.empty() || positions.back() != match.at) positions.push_back(match.at);
        hits.push_back({match.seed, u32(positions.size() - 1)});
    }
    Collector collector(query, sink);
    collector.take({0, {std::move(positions), {}}}, {.hits = std::move(hits)});
}

double positionsIn(const UnitRun& run) {
    const PlanOutline& plan = run.plan.outline();
    const auto withPositions =
        std::ranges::count_if(run.units, [&](u32 unit) { return !plan.isRedrawUnit(unit); });
    const u32 allWithPositions = plan.units - (plan.isCensus ? kRedrawUnits : 0);
    return std::max(1.0, double(plan.positions) * double(withPositions) / allWithPositions);
}

class UnitDriver {
public:
    explicit UnitDriver(const UnitRun& run)
        : run_(run),
          waiting_(run.units),
          progress_({.label = "solve", .total = positionsIn(run), .units = "positions"}) {}

    void work(Backend& backend, UnitSink& sink) {
        PieceSolver solver(backend, run_.query, run_.estimate, run_.stop);
        try {
            for (std::span<const u32> units; !(units = claim(solver.positionsWanted())).empty();) {
                run_.plan.outline().isRedrawUnit(units.front())
                    ? solveRedraws(backend, units.front(), sink)
                    : solveUnits(solver, units, sink);
            }
            sink.finish();
        } catch (...) {
            dropWaitingUnits();
            // What was finished before a device's error is kept.
            sink.finish();
            throw;
        }
    }

    Totals totals() const {
        Totals totals = totals_;
        totals.isComplete = finishedUnits_ == run_.units.size();
        return totals;
    }

private:
    void dropWaitingUnits() {
        const std::scoped_lock lock(mutex_);
        waiting_ = {};
    }

    // As many as make one piece. A unit of a census is always taken alone.
    std::span<const u32> claim(double positions) {
        const PlanOutline& plan = run_.plan.outline();
        const size_t wanted =
            plan.isCensus ? 1
                          : std::max<size_t>(1, size_t(positions / double(plan.positionsPerUnit)));
        const std::scoped_lock lock(mutex_);
        const std::span<const u32> units =
            waiting_.first(run_.stop ? 0 : std::min(wanted, waiting_.size()));
        waiting_ = waiting_.subspan(units.size());
        return units;
    }

    void solveUnits(PieceSolver& solver, std::span<const u32> units, UnitSink& sink) {
        UnitRecorder recorder(run_.query, run_.plan, units, sink);
        const auto take = [&](SolvedPiece solved) {
            progress_.done += solved.piece.positions();
            recorder.take(std::move(solved));
            return true;
        };
        if (run_.query.joinsRows) {
            u64 first = 0;
            for (const Stretch& stretch : run_.plan.tallStretchesOf(units.front())) {
                if (!solver.solve(recorder.query(),
                                  {.first = first, .stretch = stretch, .joinsRows = true}, take))
                    break;
                first += stretch.size();
            }
        } else {
            solver.solveAll(recorder.query(), take);
        }
        count(recorder.finished(), recorder.totals());
    }

    void solveRedraws(Backend& backend, u32 unit, UnitSink& sink) {
        const Stopwatch watch;
        const std::optional<std::vector<Match>> matches = redrawMatchesOf(backend, run_, unit);
        if (!matches) return;
        collect(*matches, run_.query, sink);
        const UnitTally tally{
            .unit = unit, .matches = matches->size(), .microseconds = u64(1000 * watch.ms())};
        sink.endUnit(tally);
        sink.flush();
        count({&tally, 1}, {});
    }

    void count(std::span<const UnitTally> finished, const Totals& times) {
        const std::scoped_lock lock(mutex_);
        finishedUnits_ += finished.size();
        for (const UnitTally& tally : finished) totals_.add(tally);
        totals_.rootMs += times.rootMs;
        totals_.searchMs += times.searchMs;
    }

    const UnitRun& run_;
    std::mutex mutex_;
    std::span<const u32> waiting_;
    size_t finishedUnits_ = 0;
    Totals totals_;
    Progress progress_;
};

}  // namespace

Totals driveUnits(std::span<const std::unique_ptr<Backend>> backends,
                  std::span<UnitSink* const> sinks, const UnitRun& run) {
    UnitDriver driver(run);
    parallelFor(u32(backends.size()), backends.size(), 1,
                [&](u64 index, u64 /*end*/, u32 /*worker*/) {
                    driver.work(*backends[index], *sinks[index]);
                });
    return driver.totals();
}

}  // namespace slime
