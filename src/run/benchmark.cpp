#include "run/benchmark.h"

#include <fmt/format.h>

#include <iterator>

#include "io/json_writer.h"
#include "io/messages.h"
#include "run/estimate.h"
#include "run/findings.h"
#include "run/progress.h"
#include "run/recheck.h"
#include "search/plain_steps.h"
#include "search/stopwatch.h"

namespace slime {
namespace {

std::string setupLine(const DeviceInfo& info, const BenchmarkInput& input, double hostMs) {
    std::vector<std::string> kernels;
    for (const Recipe& recipe : {kModes.front(), kModes.back()}) {
        kernels.push_back(jsonString(nameOf(recipe.roots)));
        kernels.push_back(jsonString(nameOf(recipe.search)));
    }
    return JsonObject()
        .add("type", "setup")
        .add("host_ms", hostMs)
        .add("backend", info.backend)
        .add("device", info.device)
        .addJson("kernels", jsonArray(kernels))
        .add("pattern", input.drawn.text)
        .add("version", PIPELINE_BENCH_VERSION)
        .line();
}

std::string pipelineLine(u32 mode, u32 round, u64 positions, const BatchResult& result,
                         double hostMs) {
    return JsonObject()
        .add("type", "pipeline")
        .add("mode", mode)
        .add("round", round)
        .add("positions", positions)
        .add("classes", result.classes)
        .add("active_positions", result.activePositions)
        .add("jobs", result.jobs)
        .add("matches", result.hits.size())
        .add("host_ms", hostMs)
        .add("build_ms", result.times.buildMs)
        .add("root_ms", result.times.rootMs)
        .add("expand_ms", result.times.expandMs)
        .add("search_ms", result.times.searchMs)
        .add("redraw_checks", result.redrawChecks)
        .line();
}

// Holds mode 0's first findings, and judges every run by them.
class Verdict {
public:
    explicit Verdict(const BenchmarkInput& input) : input_(input) {}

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

    std::string line() const {
        std::string matches;
        for (const auto [place, seed] : baseline_.matches) {
            const Position at = input_.positions[place];
            fmt::format_to(std::back_inserter(matches), "{}[{},{},{}]", matches.empty() ? "" : ",",
                           seed, at.x, at.z);
        }
        return JsonObject()
            .add("type", "validation")
            .add("complete_roots_equal", rootsEqual_)
            .add("complete_matches_equal", matchesEqual_)
            .addJson("matches", '[' + matches + ']')
            .line();
    }

    u64 matchCount() const { return baseline_.matches.size(); }

private:
    bool areEqual(std::span<const Placed> expected, std::span<const Placed> actual,
                  std::string_view noun, u32 mode) const {
        const auto difference = firstDifference(expected, actual, noun, input_.positions);
        if (difference) note(fmt::format("Mode {} {}, compared with mode 0.", mode, *difference));
        return !difference;
    }

    // Every later list must equal this one, so this covers them all.
    void recheckBaseline() {
        Rechecker reference(input_.drawn.pattern);
        for (const auto [place, seed] : baseline_.matches) {
            const Position at = input_.positions[place];
            if (reference.accepts(seed, at)) continue;
            note(fmt::format("The reference rejects seed {} at {},{}.", seed, at.x, at.z));
            matchesEqual_ = false;
            return;
        }
    }

    const BenchmarkInput& input_;
    Findings baseline_;
    bool hasBaseline_ = false;
    bool rootsEqual_ = true;
    bool matchesEqual_ = true;
};

// Mode 0 takes nearly all of the time, so its work is the measure of progress.
Progress::Task plainTask(const BenchmarkInput& input, const Estimate& estimate) {
    const plain::Costs costs(input.drawn.pattern);
    const double runs = input.repeats + 1.0;
    const double perRun =
        double(input.positions.size()) * (costs.rootsPerPosition + costs.redrawPerPosition) +
        estimate.jobs * costs.searchPerJob;
    return {.label = "benchmark", .total = perRun * runs, .onLongWait = [runs](double seconds) {
                note(fmt::format("Mode 0, the plain baseline, takes about {} a run: {} for all {}.",
                                 duration(seconds / runs), duration(seconds), runs));
            }};
}

void runRounds(Backend& backend, const BenchmarkInput& input, const Estimate& estimate,
               Verdict& verdict, const Output& output) {
    Progress progress(plainTask(input, estimate));
    const Batch batch{
        .positions = input.positions, .budget = kComparisonBudget, .plainProgress = &progress.done};
    const auto runMode = [&](u32 mode, std::optional<u32> round) {
        const Stopwatch watch;
        const BatchResult result = runWhole(backend, batch, kModes[mode]);
        const double hostMs = watch.ms();
        if (round) output.write(pipelineLine(mode, *round, input.positions.size(), result, hostMs));
        verdict.judge(findingsOf(backend, result), mode);
    };
    for (u32 mode = 0; mode < kModes.size() && verdict.holds(); ++mode) runMode(mode, std::nullopt);
    for (u32 round = 0; round < input.repeats && verdict.holds(); ++round) {
        progress.total = progress.done / (round + 1) * (input.repeats + 1.0);
        for (u32 k = 0; k < kModes.size() && verdict.holds(); ++k) runMode((round + k) % 4, round);
    }
}

}  // namespace

ExitStatus runBenchmark(Backend& backend, const BenchmarkInput& input, const Output& output) {
    const Stopwatch watch;
    backend.prepare(input.drawn.pattern, kSlimeArc);
    const double setupMs = input.startUpMs + watch.ms();
    const Estimate estimate = estimateComparison(backend, input.drawn.pattern, input.positions);
    output.write(setupLine(backend.info(), input, setupMs));

    Verdict verdict(input);
    runRounds(backend, input, estimate, verdict, output);
    output.write(verdict.line());
    if (!verdict.holds()) return ExitStatus::failed;
    note(fmt::format(
        "All four modes agree: {} at {}, on {}.", counted(verdict.matchCount(), "match", "matches"),
        counted(input.positions.size(), "position", "positions"), backend.info().device));
    return ExitStatus::complete;
}

}  // namespace slime
