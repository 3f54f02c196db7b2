#include "tasks/solve/solve_task.h"

#include <fmt/format.h>

#include "io/text/messages.h"
#include "tasks/solve/forecast.h"
#include "tasks/solve/self_check.h"

namespace slime {
namespace {

class SolveWorker final : public Worker {
public:
    SolveWorker(Device& device, const SolveQuery& query, const SolvePlan& plan,
                const Estimate& estimate, SolveTotals& totals)
        : query_(query),
          plan_(plan),
          totals_(totals),
          solver_(device, query, estimate),
          check_(device, [&] { return solvesKnownCases(device, query); }) {}

    size_t unitsWanted() const override {
        return size_t(solver_.positionsWanted() / double(plan_.positionsPerUnit));
    }

    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) override {
        std::vector<Span> spans;
        std::vector<u64> starts = {0};
        for (const u32 unit : units)
            starts.push_back(starts.back() + spans.emplace_back(plan_.spanOf(unit)).count);
        const auto collector = std::make_shared<Collector>(query_, totals_, units, starts,
                                                           units.back() + 1 == plan_.units);
        const auto take = [&](SolvedBatch solved) {
            check_.runIfDue();
            post(outbox, collector, std::move(solved), stop);
        };
        return postEnd(
            outbox, collector,
            solver_.solve(query_.where.select(spans), {0, starts.back()}, starts, stop, take));
    }

private:
    const SolveQuery& query_;
    const SolvePlan& plan_;
    SolveTotals& totals_;
    BatchSolver solver_;
    SelfCheck check_;
};

}  // namespace

void post(Outbox& outbox, const std::shared_ptr<Collector>& collector, SolvedBatch solved,
          Stop& stop) {
    const auto [share, bytes] = std::pair(solved.batch.share(), solved.bytes());
    outbox.post(share, bytes,
                [collector, &stop, solved = std::move(solved)](UnitSink& sink) mutable {
                    if (!collector->take(solved, sink)) stop.request(Stop::Cause::limit);
                });
}

bool postEnd(Outbox& outbox, const std::shared_ptr<Collector>& collector, bool isDone) {
    if (!isDone) outbox.post(0, 0, [collector](UnitSink& sink) { collector->cutShort(sink); });
    return isDone;
}

SolveTask::SolveTask(Devices devices, SolveQuery query, SolveWording wording)
    : DeviceTask(std::move(devices)),
      query_(std::move(query)),
      wording_(std::move(wording)),
      plan_(SolvePlan::of(query_)) {
    // Once for the whole query, so that the statistics can name what ran.
    const Where& where = query_.where;
    query_.pipeline =
        dispatch(query_.pipeline, {where.size(), u32(query_.pattern.slime().size()),
                                   where.hasColumns(), firstDevice().info().hardware});
    const std::unique_ptr<SeedSolver> solver =
        firstDevice().solver(query_.pattern, query_.rule, {});
    const Stopwatch watch;
    estimate_ =
        estimateWork(*solver, query_.pattern, where.size(), [&](u64 i) { return where.at(i); });
    estimateMs_ = watch.ms();
}

std::unique_ptr<Worker> SolveTask::worker(Device& device) {
    return std::make_unique<SolveWorker>(device, query_, plan_, estimate_, totals_);
}

Manifest SolveTask::manifestWith(bool isCensus, u64 positionsPerUnit, i32 firstX) const {
    return {1,
            {{"pattern", wording_.pattern},
             {"count", query_.goal == Goal::counts},
             {"where", identityOf(query_.where)},
             {"census", isCensus},
             {"positions", i64(plan().positions)},
             {"units", i64{plan().units}},
             {"positions_per_unit", i64(positionsPerUnit)},
             {"first_x", i64{firstX}}}};
}

void SolveTask::refuseIfTooLong() const {
    if (wording_.remedy.empty() || estimate_.matches <= double(kMaxListedMatches)) return;
    fail("about {} matches are expected, and at most {} are listed: add {}",
         roughly(estimate_.matches), withCommas(kMaxListedMatches), wording_.remedy);
}

bool SolveTask::mayTakeLong() const {
    return modelledSeconds(firstDevice().info(), query_, estimate_) > 5;
}

double SolveTask::forecastSeconds() {
    return sampledSeconds(firstDevice(), query_, estimate_) / deviceCount();
}

std::string SolveTask::describeForecast(double seconds) const {
    return fmt::format(
        "positions: {}\nexpected jobs: {}\nexpected matches: {}\nexpected time: {}\n"
        "kernel: {}, after {}\ndevice: {}\n",
        query_.where.size(), roughly(estimate_.jobs), roughly(estimate_.matches), duration(seconds),
        kernels().search->name, kernels().roots->name, deviceName());
}

std::string SolveTask::describe() const {
    return fmt::format("{} {} for {} on {}", counted(query_.where.size(), "position", "positions"),
                       wording_.where, wording_.patternName, deviceName());
}

std::string SolveTask::describeEnd(const Tally& written) const {
    if (!plan().isOrdered()) return "";
    const Position next = query_.where.at(written.positions);
    return fmt::format(" at chunk {},{}", next.x, next.z);
}

void SolveTask::addStatistics(JsonObject& json) const {
    json.add("backend", firstDevice().info().backend).add("device", deviceName());
    json.add("kernel", kernels().search->name).add("root_kernel", kernels().roots->name);
    json.add("root_ms", totals_.rootMs).add("search_ms", totals_.searchMs);
}

}  // namespace slime
