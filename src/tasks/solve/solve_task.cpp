#include "tasks/solve/solve_task.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/text/messages.h"
#include "platform/stop.h"
#include "run/driver.h"
#include "run/shard.h"
#include "tasks/census/census_rows.h"
#include "tasks/solve/forecast.h"
#include "tasks/solve/unit_driver.h"

namespace slime {
namespace {

constexpr double kAnnounceAfterSeconds = 60;
constexpr double kWarnAfterSeconds = 600;

u64 limitOf(const SolveOptions& solve) {
    if (solve.limit) return u64(integerOption("--limit", *solve.limit, 1, kMaxListedMatches));
    return holdsSeeds(solve.result.formatFor(solve.count)) ? kMaxHeldSeeds
                                                           : std::numeric_limits<u64>::max();
}

}  // namespace

void refuseUnfitKernels(const CommonOptions& options, const SolveOptions& solve,
                        const Pattern& pattern, const Where& where) {
    const Pipeline asked = options.pipeline(solve.where.isRegion());
    if (asked.search == nullptr || !asked.search->needsCensus()) return;
    if (isCensus(pattern, where) && !solve.limit && asked.roots == nullptr) return;
    throw std::runtime_error(
        fmt::format("the kernel {} takes solid blocks of 5x5 and larger, over regions at least {} "
                    "tall, with no --limit and no other kernel",
                    asked.search->name, withCommas(kShortestCensus)));
}

Solving::Solving(const CommonOptions& options, const SolveOptions& solve, const DrawnPattern& drawn,
                 const NamedWhere& named)
    : solve_(solve),
      drawn_(drawn),
      named_(named),
      plan_(drawn.pattern, named.where),
      query_{drawn.pattern, named.where, solve.count ? Goal::counts : Goal::seeds, limitOf(solve),
             options.pipeline(solve.where.isRegion())},
      backends_(openBackends(options, DevicesWanted::everyGpu)) {
    // A limit needs the search order, which the row join does not keep.
    const Pipeline asked = query_.pipeline;
    query_.joinsRows = plan_.outline().isCensus && !solve.limit && asked.roots == nullptr &&
                       (asked.search == nullptr || asked.search->needsCensus()) &&
                       std::ranges::all_of(backends_, [](const auto& backend) {
                           return kRowJoin.search->fits(backend->info().hardware);
                       });
    // Once for the whole query, so that the statistics can name what ran.
    const Where& where = named.where;
    query_.pipeline = dispatch(asked, {where.size(), u32(drawn.pattern.slime().size()),
                                       where.hasColumns(), backends_.front()->info().hardware});
    const Column first{where.at(0), 1, 0};
    for (const auto& backend : backends_) {
        backend->prepare(drawn.pattern, kSlimeArc);
        // The first column makes the row sets' tables, which are part of starting up.
        if (where.hasColumns()) backend->run({.columns = {&first, 1}, .goal = Goal::roots}, {});
    }
    watch_.lapMs();
    estimate_ = estimateWork(*backends_.front(), drawn.pattern, where.size(),
                             [&](u64 index) { return where.at(index); });
}

void Solving::printForecast(double share) {
    Output::standard().write(fmt::format(
        "positions: {}\nexpected jobs: {}\nexpected matches: {}\nexpected time: {}\n"
        "kernel: {}, after {}\ndevice: {}\n",
        named_.where.size(), roughly(estimate_.jobs), roughly(estimate_.matches),
        duration(share * forecast()), kernels().search->name, kernels().roots->name, deviceName()));
    if (solve_.result.output || solve_.stats || solve_.runDirectory)
        note("Note: a dry run writes no file.");
    if (listsTooMuch()) note("Note: that is too many to list without --limit or --count.");
}

void Solving::refuseTooManyMatches() const {
    if (!listsTooMuch()) return;
    throw std::runtime_error(
        fmt::format("about {} matches are expected, and at most {} are listed: add {}--count",
                    roughly(estimate_.matches), withCommas(kMaxListedMatches),
                    solve_.runDirectory ? "" : "--limit N or "));
}

void Solving::announce(double share) {
    if (share == 0 || !mayTakeLong(backends_.front()->info(), query_, estimate_)) return;
    const double seconds = share * forecast();
    if (seconds <= kAnnounceAfterSeconds) return;
    note(fmt::format("This will take about {}. Ctrl-C stops it and keeps what it found.",
                     duration(seconds)));
    if (seconds > kWarnAfterSeconds && !solve_.runDirectory) {
        note("Warning: without --run-dir DIR, a run that is stopped cannot be resumed.");
    }
}

Totals Solving::search(RowSink& rows, const std::atomic<bool>& stop) {
    if (!query_.joinsRows) {
        const Totals totals = drive(backends_, query_, estimate_, rows, stop);
        searchMs_ = watch_.ms() - totals.outputMs;
        return totals;
    }
    CensusRows unordered;
    const Totals totals = searchUnits(unitsOf(plan_.outline(), {}),
                                      std::vector<UnitSink*>(workerCount(), &unordered), stop);
    unordered.writeTo(rows);
    rows.finish();
    return totals;
}

Totals Solving::searchUnits(std::span<const u32> units, std::span<UnitSink* const> sinks,
                            const std::atomic<bool>& stop) {
    const Totals totals =
        driveUnits(backends_, sinks, {query_.over(named_.where), plan_, estimate_, units, stop});
    searchMs_ = watch_.ms();
    return totals;
}

JsonObject Solving::statistics(const Totals& totals, double readingMs) const {
    return JsonObject()
        .add("positions", totals.positions)
        .add("jobs", totals.jobs)
        .add("matches", totals.matches)
        .add("complete", totals.isComplete)
        .add("solve_ms", readingMs + searchMs_)
        .add("backend", backends_.front()->info().backend)
        .add("device", deviceName())
        .add("kernel", kernels().search->name)
        .add("root_kernel", kernels().roots->name)
        .add("root_ms", totals.rootMs)
        .add("search_ms", totals.searchMs)
        .add("positions_asked", named_.where.size());
}

std::string Solving::summary(const Totals& totals, std::string_view found) const {
    const bool isWhole = totals.isComplete && !solve_.shard;
    const std::string_view whenDone = solve_.shard ? "this shard is done" : "complete";
    return fmt::format("{}{} {} for {} on {}: {}, {}.",
                       isWhole ? "Searched " : "Finished " + withCommas(totals.positions) + " of ",
                       counted(named_.where.size(), "position", "positions"), named_.name,
                       drawn_.name(), deviceName(), found,
                       totals.isComplete ? std::string(whenDone) : whyIncomplete(totals));
}

std::string Solving::whyIncomplete(const Totals& totals) const {
    std::string cause = timeRanOut() ? "reached the time limit" : "interrupted";
    if (totals.reachedLimit) cause = "reached the limit";
    if (!solve_.runDirectory && !query_.joinsRows) {
        const Position next = named_.where.at(totals.positions);
        cause += fmt::format(" at chunk {},{}", next.x, next.z);
    }
    return fmt::format("incomplete: {}, and more may exist", cause);
}

bool Solving::listsTooMuch() const {
    return !solve_.count && !solve_.limit && estimate_.matches > double(kMaxListedMatches);
}

double Solving::forecast() {
    return forecastSeconds(*backends_.front(), query_, estimate_) / double(backends_.size());
}

std::string Solving::deviceName() const {
    const std::string first = backends_.front()->info().device;
    return backends_.size() == 1 ? first
                                 : fmt::format("{} and {} more", first, backends_.size() - 1);
}

}  // namespace slime
