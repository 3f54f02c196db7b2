#include "run/task_run.h"

#include <fmt/format.h>

#include <deque>
#include <ranges>
#include <utility>

#include "io/journal/journal.h"
#include "io/text/messages.h"
#include "run/direct_sink.h"
#include "run/merge.h"
#include "run/trimmed_worker.h"

namespace slime {
namespace {

constexpr double kAnnounceAfterSeconds = 60;
constexpr double kWarnAfterSeconds = 600;

class TaskRun {
public:
    TaskRun(Task& task, const RunOptions& options, const Listing& listing, Observer& observer,
            Stop& stop)
        : options_(options),
          listing_(listing),
          task_(task),
          plan_(task.plan()),
          observer_(observer),
          stop_(stop),
          units_(plan_.unitsOf(options.shard.value_or(Shard{}))),
          workers_(task.workers()) {}

    void runDirectly() {
        announce();
        const std::unique_ptr<Lister> lister = plan_.lister(listing_.fullSeeds, observer_);
        observer_.beginRows(0);
        DirectSink sink(*lister, plan_.isOrdered());
        outcome_ = sink.drive(workers_, units_, progress(), stop_);
        if (!outcome_.isComplete && stop_.cause() == Stop::Cause::closedPipe) throw ClosedPipe();
        // Output that kept no device waiting took no time.
        searchMs_ = watch_.ms() - std::min(sink.busyMs(), outcome_.waitedMs);
        const bool isAtLimit = listing_.endsAtLimit && stop_.cause() == Stop::Cause::limit;
        keep(endListing(plan_, *lister, observer_, outcome_.isComplete || isAtLimit,
                        outcome_.total.matches));
    }

    // Does the units that the directory lacks, and then lists the result from it.
    void runThrough(const std::string& directory) {
        const Manifest manifest = manifestOf(task_, listing_);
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

        // Or a run in slices of time might never get to its rows.
        if (!plan_.isOpenEnded) stop_.liftTimeLimit();
        const StoredRun stored({&directory, 1});
        if (!plan_.isOpenEnded && !Coverage(stored, plan_).isWhole())
            fail("{} changed during the run. {}", directory, describeGaps(stored, plan_));
        const Listed listed = listStored(stored, plan_, listing_.fullSeeds, observer_, stop_);
        outcome_.isComplete = listed.isComplete;
        keep(listed);
    }

    Answer answer() {
        const bool isWhole = isComplete() && !options_.shard;
        const std::string whenDone = options_.shard ? "this shard is done" : "complete";
        if (isWhole && outcome_.total.matches == 0) advise();
        Answer answer{.isComplete = isComplete(),
                      .summary = Summary{task_.describe(outcome_.total, isWhole), found_,
                                         isComplete() ? whenDone : whyIncomplete()},
                      .canResume = !isComplete() && options_.directory && stop_};
        answer.statistics = statistics();
        if (answer.canResume && outcome_.units == 0 && !units_.empty()) {
            answer.remarks.push_back(fmt::format(
                "Warning: this run finished no unit in {}, and so saved nothing. The next needs "
                "more time, more threads or a GPU to get further.",
                duration(searchMs_ / 1000)));
        }
        return answer;
    }

private:
    bool isComplete() const { return outcome_.isComplete && !plan_.isOpenEnded; }

    Json statistics() const {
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
        return json;
    }

    void keep(const Listed& listed) {
        outcome_.total.matches = listed.matches;
        found_ = listed.found;
    }

    void advise() {
        if (std::exchange(hasAdvised_, true)) return;
        if (const std::string advice = task_.advice(); !advice.empty()) observer_.note(advice);
    }

    Progress::Task progress() const {
        const auto listBest = [this](ResultSink& rows) { task_.listBestSoFar(rows); };
        if (plan_.isOpenEnded)
            return {.observer = observer_,
                    .label = listing_.label,
                    .total = double(plan_.positions),
                    .mostSeconds = stop_.secondsLeft(),
                    .listBestSoFar = listBest};
        const auto usual = [&](auto units) {
            return double(
                std::ranges::count(units, 0U, [&](u32 unit) { return plan_.kindOf(unit); }));
        };
        const double share = usual(std::span(units_)) / usual(std::views::iota(0U, plan_.units));
        return {.observer = observer_,
                .label = listing_.label,
                .total = std::max(1.0, double(plan_.positions) * share * task_.expectedShare()),
                .units = plan_.noun + 's',
                .slowShare = plan_.slowShare,
                .listBestSoFar = listBest,
                .isBrief = task_.isBrief()};
    }

    Tally dropFinishedUnits(const StoredRun& stored) {
        observer_.sayEach(stored.damageNotes());
        task_.recall(stored);
        std::erase_if(units_,
                      [needed = plan_.unitsNeeded(stored)](u32 unit) { return unit >= needed; });
        Tally done;
        const size_t dropped = std::erase_if(units_, [&](u32 unit) {
            if (stored.tallyOf(unit) != nullptr) done.add(*stored.tallyOf(unit));
            return stored.tallyOf(unit) != nullptr;
        });
        if (dropped != 0) {
            observer_.say("Resuming: {} of {} done already.", withCommas(dropped),
                          counted(units_.size() + dropped, "unit", "units"));
        }
        return done;
    }

    void announce() {
        if (units_.empty() || !task_.mayTakeLong()) return;
        advise();
        const double seconds = task_.forecastSeconds() * double(units_.size()) / plan_.units;
        if (seconds <= kAnnounceAfterSeconds) return;
        observer_.say("This will take about {}. Ctrl-C stops it and keeps what it found.",
                      duration(seconds));
        if (seconds > kWarnAfterSeconds && !options_.directory)
            observer_.say(
                "Warning: without --run-dir DIR, a run that is stopped cannot be resumed.");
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
    const Listing& listing_;
    Task& task_;
    const Plan& plan_;
    Observer& observer_;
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

Answer runDry(Task& task, const RunOptions& options) {
    const double seconds = task.forecastSeconds() / options.shard.value_or(Shard{}).count;
    Answer answer{.forecast = task.describeForecast(seconds)};
    if (const std::string advice = task.advice(); !advice.empty()) answer.remarks.push_back(advice);
    try {
        task.refuseIfTooLong();
    } catch (const std::runtime_error& refusal) {
        answer.remarks.push_back(fmt::format("Note: {}.", refusal.what()));
    }
    return answer;
}

}  // namespace

Manifest manifestOf(const Task& task, const Listing& listing) {
    Manifest manifest = task.manifest();
    if (listing.isInBlocks) manifest.add("asked_in_blocks", true);
    if (const std::optional<Block> center = listing.centerOfSave)
        manifest.add("save_center_x", center->x).add("save_center_z", center->z);
    return manifest;
}

Answer runTask(Task& task, const RunOptions& options, const Listing& listing, Observer& observer,
               Stop& stop) {
    if (options.isDryRun) return runDry(task, options);
    task.refuseIfTooLong();
    TaskRun run(task, options, listing, observer, stop);
    options.directory ? run.runThrough(*options.directory) : run.runDirectly();
    return run.answer();
}

}  // namespace slime
