#include "tasks/solve/solve_task.h"

#include <fmt/format.h>

#include "io/text/messages.h"
#include "tasks/common/advice.h"
#include "tasks/common/where_identity.h"
#include "tasks/solve/forecast.h"
#include "tasks/solve/known_solves.h"

namespace slime {
namespace {

class SolveWorker final : public Worker {
public:
    SolveWorker(Device& device, const SolveQuery& query, const SpanPlan& plan,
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
        units = {units.begin(), std::ranges::lower_bound(units, totals_.unitsNeeded.load())};
        if (units.empty()) return true;
        std::vector<Span> spans;
        std::vector<u64> starts = {0};
        for (const u32 unit : units) {
            starts.push_back(starts.back());
            for (const Span span : plan_.spansOf(query_.where, unit))
                starts.back() += spans.emplace_back(span).count;
        }
        const auto collector = std::make_shared<Collector>(query_, totals_, units, starts,
                                                           units.back() + 1 == plan_.units);
        const auto take = [&](SolvedBatch solved) {
            check_.runIfDue();
            post(outbox, collector, std::move(solved), stop);
        };
        return postEnd(
            outbox, collector,
            solver_.solve(query_.where.select(spans), {0, starts.back()},
                          outbox.recordsUnits() ? starts : std::span<const u64>(), stop, take));
    }

private:
    const SolveQuery& query_;
    const SpanPlan& plan_;
    SolveTotals& totals_;
    BatchSolver solver_;
    SelfCheck check_;
};

// Then a sample would take a good part of the run, and could change nothing: so large a pattern has
// too few jobs to fill a batch, and too few matches to be refused.
bool isQuickerThanSample(const SolveQuery& query, const DeviceInfo& device) {
    constexpr double kBriefSeconds = 0.01;
    constexpr size_t kFewestCells = 20;
    return device.isGpu() && query.pattern().slime().size() >= kFewestCells &&
           coreSecondsIfUnrelated(query) < kBriefSeconds * device.worthInCores;
}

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

SolveTask::SolveTask(Devices devices, SolveQuery query, Wording wording)
    : DeviceTask(std::move(devices), std::move(wording)),
      query_(std::move(query)),
      plan_(SpanPlan::of(query_)) {
    totals_.threads = hostThreads();
    // Once for the whole query, so that the statistics can name what ran.
    const Where& where = query_.where;
    query_.pipeline = dispatch(
        query_.pipeline, {where.size(), u32(query_.pattern().slime().size()), where.hasColumns(),
                          firstDevice().info().hardware, CellGrid::of(query_.pattern()).pays()});
    estimate_ = estimateUnrelated(query_);
    if (!isQuickerThanSample(query_, firstDevice().info())) takeSample();
}

void SolveTask::takeSample() {
    if (estimateMs_) return;
    const Where& where = query_.where;
    FormSolver solver(firstDevice(), query_, {});
    const Stopwatch watch;
    const bool listsAll = query_.goal == Goal::seeds && query_.limit > kMaxListedMatches;
    estimate_ = estimateWork(
        solver, query_.pattern(), where.size(), [&](u64 i) { return where.at(i); },
        listsAll ? double(kMaxListedMatches) : kAnyNumberOfMatches);
    estimateMs_ = watch.ms();
}

std::unique_ptr<Worker> SolveTask::worker(Device& device) {
    return std::make_unique<SolveWorker>(device, query_, spanPlan(), estimate_, totals_);
}

Manifest SolveTask::manifestWith(const std::string& task, bool isCensus, u64 positionsPerUnit,
                                 i32 firstX) const {
    const bool counts = query_.goal == Goal::counts;
    const std::string where = identityOf(query_.where);
    Manifest manifest = startManifest(task, counts ? "counts" : "seeds", where, query_.forms,
                                      query_.nearest, query_.rule);
    manifest.add("pattern", wording_.pattern)
        .add("count", counts)
        .add("where", where)
        .add("census", isCensus);
    manifest.add("positions", plan().positions).add("units", plan().units);
    return manifest.add("positions_per_unit", positionsPerUnit).add("first_x", firstX);
}

void SolveTask::refuseIfTooLong() const { refuseOver(estimate_.matches * expectedShare()); }

bool SolveTask::mayTakeLong() const {
    return modelledSeconds(firstDevice().info(), query_, estimate_) > 5;
}

double SolveTask::forecastSeconds() {
    takeSample();
    return sampledSeconds(firstDevice(), query_, estimate_) / deviceCount();
}

std::string SolveTask::describeForecast(double seconds) const {
    return fmt::format(
        "positions: {}\nexpected jobs: {}\nexpected matches: {}\nexpected time: {}\n"
        "kernel: {}, after {}\ndevice: {}\n",
        query_.where.size(), roughly(estimate_.jobs * expectedShare()),
        roughly(estimate_.matches * expectedShare()), duration(seconds), kernels().search->name,
        kernels().roots->name, deviceName());
}

// Few positions have jobs, so the rate is that of the whole world.
std::string SolveTask::advice() {
    if (estimate_.matches >= kSeedsInCluster) return "";
    const Where world(Region::around({0, 0}, kLastWorldChunk, Shape::square));
    FormSolver solver(firstDevice(), query_, {});
    const double sampled =
        estimateWork(solver, query_.pattern(), world.size(), [&](u64 i) { return world.at(i); })
            .matches /
        double(world.size());
    const double perPosition =
        std::max(sampled, query_.forms.chanceInOneWorld() * double(kSeedMask));
    return adviceOnRarity(perPosition / kSeedsInCluster, double(query_.where.size()), "");
}

std::string SolveTask::describeEnd(const Tally& written) const {
    if (!plan().isOrdered()) return "";
    const Position next = query_.where.at(written.positions);
    return fmt::format(" at chunk {},{}", next.x, next.z);
}

void SolveTask::addStatistics(Json& json) const {
    json.update({{"backend", firstDevice().info().backend},
                 {"device", deviceName()},
                 {"kernel", kernels().search->name},
                 {"root_kernel", kernels().roots->name},
                 {"root_ms", totals_.rootMs.load()},
                 {"search_ms", totals_.searchMs.load()}});
}

}  // namespace slime
