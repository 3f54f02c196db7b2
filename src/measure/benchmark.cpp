#include "measure/benchmark.h"

#include <fmt/format.h>

#include <iterator>

#include "core/stopwatch.h"
#include "io/text/messages.h"
#include "io/write/json.h"
#include "measure/findings.h"
#include "measure/sampling.h"
#include "platform/version.h"
#include "run/progress.h"
#include "search/solve/plain_steps.h"
#include "tasks/common/recheck.h"

namespace slime {
namespace {

Pipeline pipelineOf(u32 mode, const BenchmarkInput& input) {
    return mode == 0 ? kPlainPipeline
                     : kBenchmarkModes[mode].with(input.forced.roots).with(input.forced.search);
}

std::string setupLine(const DeviceInfo& info, const BenchmarkInput& input, double hostMs) {
    Json kernels;
    const BatchShape problem =
        shapeOf(input.batch, input.drawn.pattern, CellGrid::of(input.drawn.pattern), info.hardware);
    for (const Pipeline& pipeline : {kPlainPipeline, dispatch(pipelineOf(3, input), problem)}) {
        kernels.push_back(pipeline.roots->name);
        kernels.push_back(pipeline.search->name);
    }
    return jsonLine({{"type", "setup"},
                     {"host_ms", hostMs},
                     {"backend", info.backend},
                     {"device", info.device},
                     {"kernels", kernels},
                     {"pattern", input.drawn.text},
                     {"version", kVersion},
                     {"slime_seed", input.rule.slimeSeed()},
                     {"commit", kCommit}});
}

// Also adds the run to the record.
std::string pipelineLine(u32 mode, u32 round, const BatchResult& result, BenchmarkRecord& record) {
    Json line = {{"type", "pipeline"},
                 {"mode", mode},
                 {"round", round},
                 {"positions", record.positions},
                 {"classes", result.classes},
                 {"active_positions", result.activePositions},
                 {"jobs", result.jobs},
                 {"matches", result.hits.size()}};
    const StageTimes& stages = result.times;
    const std::array times = {stages.hostMs, stages.buildMs, stages.rootMs, stages.expandMs,
                              stages.searchMs};
    for (size_t key = 0; key < times.size(); ++key) {
        line[std::string(kTimeKeys[key])] = times[key];
        record.times[mode][key].push_back(times[key]);
    }
    record.jobs = result.jobs;
    line.update({{"redraw_checks", result.redrawChecks}, {"graph", result.replayed}});
    return jsonLine(line);
}

// Holds mode 0's first findings, and judges every run by them.
class ModeComparison {
public:
    ModeComparison(const BenchmarkInput& input, Observer& observer)
        : input_(input), observer_(observer) {}

    bool holds() const { return rootsEqual_ && matchesEqual_; }

    void judge(Findings findings, u32 mode) {
        if (!hasBaseline_) {
            baseline_ = std::move(findings);
            hasBaseline_ = true;
            return recheckBaseline();
        }
        rootsEqual_ = areEqual(baseline_.roots, findings.roots, "root", mode);
        matchesEqual_ = areEqual(baseline_.matches, findings.matches, "seed", mode);
    }

    std::vector<std::array<i64, 3>> matches() const {
        std::vector<std::array<i64, 3>> all;
        all.reserve(baseline_.matches.size());
        for (const auto [index, seed] : baseline_.matches)
            all.push_back(
                {i64(seed), input_.batch.positions[index].x, input_.batch.positions[index].z});
        return all;
    }

    // Millions of matches would take a gigabyte as JSON values, so their text is spliced in.
    std::string line() const {
        std::string text;
        for (const auto [seed, x, z] : matches())
            fmt::format_to(std::back_inserter(text), "{}[{},{},{}]", text.empty() ? "" : ",", seed,
                           x, z);
        std::string line = jsonLine({{"type", "validation"},
                                     {"complete_roots_equal", rootsEqual_},
                                     {"complete_matches_equal", matchesEqual_},
                                     {"matches", Json::array()}});
        return line.insert(line.rfind(']'), text);
    }

private:
    bool areEqual(std::span<const Indexed> expected, std::span<const Indexed> actual,
                  std::string_view noun, u32 mode) const {
        const auto difference = firstDifference(expected, actual, noun, input_.batch.positions);
        if (difference) observer_.say("Mode {} {}, compared with mode 0.", mode, *difference);
        return !difference;
    }

    // Every later list must equal this one, so this covers them all.
    void recheckBaseline() {
        for (const auto [index, seed] : baseline_.matches) {
            const Position at = input_.batch.positions[index];
            if (seed <= kSeedMask && referenceShows(input_.drawn.pattern, input_.rule, seed, at))
                continue;
            observer_.say("The reference rejects seed {} at {},{}.", seed, at.x, at.z);
            matchesEqual_ = false;
            return;
        }
    }

    const BenchmarkInput& input_;
    Observer& observer_;
    Findings baseline_;
    bool hasBaseline_ = false;
    bool rootsEqual_ = true;
    bool matchesEqual_ = true;
};

// Mode 0 takes nearly all of the time, so its work is the measure of progress.
Progress::Task plainTask(const BenchmarkInput& input, const Estimate& estimate,
                         Observer& observer) {
    const plain::Costs costs = plain::costsOf(input.drawn.pattern.slime().size());
    const double runs = input.repeats.value_or(kFewestRounds) + 1.0;
    const double perRun =
        double(input.batch.positions.size()) * (costs.rootsPerPosition + costs.redrawPerPosition) +
        estimate.jobs * costs.searchPerJob;
    return {.observer = observer,
            .label = "benchmark",
            .total = perRun * runs,
            .onLongWait = [runs, &observer](double seconds) {
                observer.say("Mode 0, the plain baseline, takes about {} a run: {} for all {}.",
                             duration(seconds / runs), duration(seconds), runs);
            }};
}

BenchmarkRecord runRounds(Device& device, const BenchmarkInput& input, const Estimate& estimate,
                          ModeComparison& comparison, Output& output, Observer& observer) {
    BenchmarkRecord record;
    record.device = device.info().device;
    record.pattern = input.drawn.text;
    record.positions = input.batch.size();
    Progress progress(plainTask(input, estimate, observer));
    const auto solver = device.solver(
        input.drawn.pattern, input.rule,
        {.listsJobs = true, .usesGraphs = input.useGraphs, .plainProgress = &progress.done});
    const auto runMode = [&](u32 mode, std::optional<u32> round) {
        const BatchResult result = runWhole(*solver, input.batch, pipelineOf(mode, input));
        if (round) output.write(pipelineLine(mode, *round, result, record));
        comparison.judge(findingsOf(result), mode);
    };
    for (u32 mode = 0; mode < kBenchmarkModes.size() && comparison.holds(); ++mode)
        runMode(mode, std::nullopt);
    const Stopwatch watch;
    const auto isEnough = [&](u32 rounds) {
        return input.repeats ? rounds == input.repeats : hasSettled(record, watch.ms() / 1000);
    };
    for (u32 round = 0; !isEnough(round) && comparison.holds(); ++round) {
        const u32 expected = input.repeats.value_or(std::max(kFewestRounds, round + 1));
        progress.total = progress.done / (round + 1) * (expected + 1.0);
        for (u32 k = 0; k < kBenchmarkModes.size() && comparison.holds(); ++k)
            runMode((round + k) % 4, round);
    }
    return record;
}

}  // namespace

BenchmarkRecord runBenchmark(Device& device, const BenchmarkInput& input, Output& output,
                             Observer& observer) {
    const Stopwatch watch;
    const auto solver = device.solver(input.drawn.pattern, input.rule, {});
    const double setupMs = input.startUpMs + watch.ms();
    const Estimate estimate =
        estimateComparison(*solver, input.drawn.pattern, input.batch.positions);
    output.write(setupLine(device.info(), input, setupMs));

    ModeComparison comparison(input, observer);
    BenchmarkRecord record = runRounds(device, input, estimate, comparison, output, observer);
    output.write(comparison.line());
    record.modesAgree = comparison.holds();
    record.matches = comparison.matches();
    return record;
}

}  // namespace slime
