#include "run/task_run.h"

#include <fmt/format.h>

#include <deque>
#include <ranges>
#include <utility>

#include "io/journal/journal.h"
#include "io/text/messages.h"
#include "run/direct_sink.h"
#include "run/merge.h"
#include "run/stop_guard.h"
#include "run/trimmed_worker.h"

namespace slime {
namespace {

constexpr double kAnnounceAfterSeconds = 60;
constexpr double kWarnAfterSeconds = 600;

class TaskRun {
public:
    TaskRun(const RunOptions& options, Task& task, Destination& destination, Stop& stop)
        : options_(options),
          task_(task),
          plan_(task.plan()),
          destination_(destination),
          stop_(stop),
          units_(plan_.unitsOf(options.shard.value_or(Shard{}))),
          workers_(task.workers()) {}

    void runDirectly() {
        announce();
        DirectSink sink(destination_.open(plan_), plan_.isOrdered());
        outcome_ = sink.drive(workers_, units_, progress(), stop_);
        if (!outcome_.isComplete && stop_.cause() == Stop::Cause::closedPipe) throw ClosedPipe();
        // Output that kept no device waiting took no time.
        searchMs_ = watch_.ms() - std::min(sink.busyMs(), outcome_.waitedMs);
        const bool isAtLimit = options_.endsAtLimit && stop_.cause() == Stop::Cause::limit;
        keep(destination_.close(outcome_.isComplete || isAtLimit, outcome_.total.matches));
    }

    // Does the units that the directory lacks, and then prints the result from it.
    void runThrough(const std::string& directory) {
        const Manifest manifest = task_.manifest();
        claimRunDirectory(directory, manifest);
        const Tally earlier = dropFinishedUnits(StoredRun({&directory, 1}));
        announce();
        for (std::unique_ptr<Worker>& worker : workers_)
            if (plan_.endsEarly)
                worker = std::make_unique<TrimmedWorker>(std::move(worker), plan_, directory);
        std::deque<Journal> journals;
        std::vector<UnitSink*> sinks(workers_.size());
        for (UnitSink*& sink : sinks) sink = &journals.emplace_back(directory, manifest.key());
        outcome_ = drive(workers_, units_, sinks, progress(), stop_);
        searchMs_ = watch_.ms();
        outcome_.total.add(earlier);
        found_ = fmt::format("{} kept in {}", counted(outcome_.total.matches, "match", "matches"),
                             directory);
        if ((!outcome_.isComplete && !plan_.isOpenEnded) || options_.shard) return;

        // Or a run in slices of time might never get to print.
        if (!plan_.isOpenEnded) stop_.liftTimeLimit();
        const StoredRun stored({&directory, 1});
        if (!plan_.isOpenEnded && !Coverage(stored, plan_).isWhole())
            fail("{} changed during the run. {}", directory, describeGaps(stored, plan_));
        const Printed printed = printStored(stored, plan_, destination_, stop_);
        outcome_.isComplete = printed.isComplete;
        keep(printed);
    }

    std::string statistics() const {
        Json json = {{"positions", outcome_.total.positions},
                     {"jobs", outcome_.total.jobs},
                     {"matches", outcome_.total.matches},
                     {"complete", isComplete()},
                     {"solve_ms", options_.readingMs + task_.preparationMs() + searchMs_}};
        task_.addStatistics(json);
        json["positions_asked"] = plan_.positions;
        if (options_.shard)
            json.update({{"shard", options_.shard->index}, {"shards", options_.shard->count}});
        if (options_.directory) json["new_units"] = outcome_.units;
        return jsonLine(json);
    }

    ExitStatus summarize() {
        const bool isWhole = isComplete() && !options_.shard;
        const std::string whenDone = options_.shard ? "this shard is done" : "complete";
        if (isWhole && outcome_.total.matches == 0) advise();
        note("{}: {}, {}.", task_.describe(outcome_.total, isWhole), found_,
             isComplete() ? whenDone : whyIncomplete());
        if (!isComplete() && options_.directory && stop_) sayHowToResume();
        return isComplete() ? ExitStatus::complete : ExitStatus::incomplete;
    }

private:
    bool isComplete() const { return outcome_.isComplete && !plan_.isOpenEnded; }

    void sayHowToResume() const {
        if (outcome_.units == 0 && !units_.empty()) {
            note(
                "Warning: this run finished no unit in {}, and so saved nothing. The next needs "
                "more time, more threads or a GPU to get further.",
                duration(searchMs_ / 1000));
        }
        note("To resume: " + options_.resumeCommand);
    }

    void keep(const Printed& printed) {
        outcome_.total.matches = printed.matches;
        found_ = printed.found;
    }

    void advise() {
        if (std::exchange(hasAdvised_, true)) return;
        if (const std::string advice = task_.advice(); !advice.empty()) note(advice);
    }

    Progress::Task progress() const {
        if (plan_.isOpenEnded)
            return {.label = options_.command,
                    .total = double(plan_.positions),
                    .units = plan_.noun + 's',
                    .mostSeconds = stop_.secondsLeft()};
        const auto usual = [&](auto units) {
            return double(
                std::ranges::count(units, 0U, [&](u32 unit) { return plan_.kindOf(unit); }));
        };
        const double share = usual(std::span(units_)) / usual(std::views::iota(0U, plan_.units));
        return {options_.command,
                std::max(1.0, double(plan_.positions) * share * task_.expectedShare()),
                plan_.noun + 's'};
    }

    Tally dropFinishedUnits(const StoredRun& stored) {
        printNotes(stored.damageNotes());
        std::erase_if(units_,
                      [needed = plan_.unitsNeeded(stored)](u32 unit) { return unit >= needed; });
        Tally done;
        const size_t dropped = std::erase_if(units_, [&](u32 unit) {
            if (stored.tallyOf(unit) != nullptr) done.add(*stored.tallyOf(unit));
            return stored.tallyOf(unit) != nullptr;
        });
        if (dropped != 0) {
            note("Resuming: {} of {} done already.", withCommas(dropped),
                 counted(units_.size() + dropped, "unit", "units"));
        }
        return done;
    }

    void announce() {
        if (units_.empty() || !task_.mayTakeLong()) return;
        advise();
        const double seconds = task_.forecastSeconds() * double(units_.size()) / plan_.units;
        if (seconds <= kAnnounceAfterSeconds) return;
        note("This will take about {}. Ctrl-C stops it and keeps what it found.",
             duration(seconds));
        if (seconds > kWarnAfterSeconds && !options_.directory)
            note("Warning: without --run-dir DIR, a run that is stopped cannot be resumed.");
    }

    std::string whyIncomplete() const {
        if (plan_.isOpenEnded) return "not exhaustive, so better ones may exist";
        std::string cause = "interrupted";
        if (stop_.cause() == Stop::Cause::timeLimit) cause = "reached the time limit";
        if (stop_.cause() == Stop::Cause::limit) cause = "reached the limit";
        if (!options_.directory) cause += task_.describeEnd(outcome_.total);
        return fmt::format("incomplete: {}, and more may exist", cause);
    }

    const RunOptions& options_;
    Task& task_;
    const Plan& plan_;
    Destination& destination_;
    Stop& stop_;
    std::vector<u32> units_;
    Workers workers_;
    // After the workers, whose tables are part of starting up.
    Stopwatch watch_;
    double searchMs_ = 0;
    Outcome outcome_;
    std::string found_;
    bool hasAdvised_ = false;
};

void runDry(const RunOptions& options, Task& task) {
    const double seconds = task.forecastSeconds() / options.shard.value_or(Shard{}).count;
    Output::standard().write(task.describeForecast(seconds));
    if (const std::string advice = task.advice(); !advice.empty()) note(advice);
    if (options.result.path || options.stats || options.directory)
        note("Note: a dry run writes no file.");
    try {
        task.refuseIfTooLong();
    } catch (const std::runtime_error& refusal) {
        note("Note: {}.", refusal.what());
    }
}

}  // namespace

ExitStatus runTask(const RunOptions& options,
                   const std::function<std::unique_ptr<Task>()>& makeTask) {
    if (options.isDryRun) return runDry(options, *makeTask()), ExitStatus::complete;
    Stop stop;
    if (options.timeLimit) stop.setTimeLimit(*options.timeLimit - options.readingMs / 1000);
    // The output may be in it.
    if (options.directory) makeDirectory(*options.directory);
    Destination destination(options.result,
                            options.directory ? Replace::partialFile : Replace::nothing);
    const StopGuard guard(stop, destination.output(), !options.directory);
    std::optional<OutputFile> stats;
    if (options.stats) stats.emplace(*options.stats, Replace::anything);

    const std::unique_ptr<Task> task = makeTask();
    task->refuseIfTooLong();
    TaskRun run(options, *task, destination, stop);
    options.directory ? run.runThrough(*options.directory) : run.runDirectly();
    if (stats) {
        stats->output().write(run.statistics());
        stats->commit();
    }
    return run.summarize();
}

}  // namespace slime
