#include "measure/validation.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/thread_pool.h"
#include "exhaustive.h"
#include "io/read/pattern_reader.h"
#include "io/text/messages.h"
#include "io/write/json_writer.h"
#include "planted_world.h"
#include "run/progress.h"
#include "search/gaining_inputs.h"
#include "tasks/recheck.h"

namespace slime {
namespace {

struct Report {
    std::vector<std::string> checks;
    bool rootsEqual = true;
    bool matchesEqual = true;
};

struct Check {
    u32 mode;
    Pipeline pipeline;
    size_t positions;
    u64 jobs;
    size_t matches;
    std::optional<std::string> wrongRoots;
    std::optional<std::string> wrongMatches;
};

Check runPipeline(SeedSolver& solver, const ValidationCase& test, u32 mode, const Kernel* kernel,
                  const Findings& expected) {
    Batch batch{test.positions};
    if (kernel != nullptr && kernel->needsRegion()) {
        for (const Position at : std::exchange(batch.positions, {}))
            batch.columns.push_back({at, 1, batch.size()});
    }
    const BatchResult result = runWhole(solver, batch, kBenchmarkModes[mode].with(kernel));
    const Findings found = findingsOf(result);
    return {mode,
            result.pipeline,
            test.positions.size(),
            found.roots.size(),
            found.matches.size(),
            firstDifference(expected.roots, found.roots, "root", test.positions),
            firstDifference(expected.matches, found.matches, "seed", test.positions)};
}

// A census of one position takes a while, so only the first few get one. It counts its jobs, and
// does not list them.
Check runCensuses(Device& device, const ValidationCase& test, Findings expected) {
    const size_t count = std::min<size_t>(test.positions.size(), 4);
    for (auto* list : {&expected.roots, &expected.matches}) {
        std::erase_if(*list, [&](const Indexed& item) { return item.index >= count; });
    }
    const auto joiner = device.rowJoiner(test.pattern, kSlimeArc);
    const auto redraws = device.redrawFinder(test.pattern, test.rule);
    u64 jobs = 0;
    std::vector<Indexed> matches;
    for (u32 index = 0; index < count; ++index) {
        const Column column{test.positions[index], 1, 0};
        const BatchResult result = joiner->run({&column, 1}, Goal::seeds, kComparisonBudget);
        jobs += result.jobs;
        for (const Hit& hit : result.hits) matches.push_back({index, hit.seed});
        for (const Match& match :
             redraws->run({gainingInputs(test.rule), column.north, column.north}))
            matches.push_back({index, match.seed});
    }
    std::ranges::sort(matches);
    std::optional<std::string> wrongRoots;
    if (jobs != expected.roots.size())
        wrongRoots = fmt::format("has {} jobs and not {}", jobs, expected.roots.size());
    return {3,
            kRowJoin,
            count,
            jobs,
            matches.size(),
            wrongRoots,
            firstDifference(expected.matches, matches, "seed", test.positions)};
}

void record(const DeviceInfo& info, const ValidationCase& test, const Check& check,
            Report& report) {
    const auto& [mode, pipeline, positions, jobs, matches, wrongRoots, wrongMatches] = check;
    if (const std::optional<std::string>& wrong = wrongRoots ? wrongRoots : wrongMatches) {
        note(fmt::format("{}, mode {} with {} and {}, {}: {}.", info.device, mode,
                         pipeline.roots->name, pipeline.search->name, test.name, *wrong));
    }
    report.rootsEqual &= !wrongRoots;
    report.matchesEqual &= !wrongMatches;
    report.checks.push_back(JsonObject()
                                .add("case", test.name)
                                .add("backend", info.backend)
                                .add("device", info.device)
                                .add("mode", mode)
                                .add("root_kernel", pipeline.roots->name)
                                .add("search_kernel", pipeline.search->name)
                                .add("positions", positions)
                                .add("jobs", jobs)
                                .add("matches", matches)
                                .add("roots_equal", !wrongRoots)
                                .add("matches_equal", !wrongMatches)
                                .json());
}

void checkDevice(Device& device, const ValidationCase& test, std::span<const Kernel* const> kernels,
                 const Findings& expected, Report& report) {
    const DeviceInfo info = device.info();
    const auto solver =
        device.solver(test.pattern, test.rule, {.takesColumns = true, .listsJobs = true});
    for (u32 mode = 0; mode < kBenchmarkModes.size(); ++mode)
        record(info, test, runPipeline(*solver, test, mode, nullptr, expected), report);
    for (const Kernel* kernel : kernels) {
        // Mode 0 has just run the plain kernels.
        if (kernel->method == Method::plain || !kernel->fits(info.hardware)) continue;
        if (!kernel->needsCensus()) {
            record(info, test, runPipeline(*solver, test, 3, kernel, expected), report);
        } else if (canJoinRows(test.pattern, test.rule, info.hardware)) {
            record(info, test, runCensuses(device, test, expected), report);
        }
    }
}

Report checkAll(const Devices& devices, std::span<const ValidationCase> cases,
                std::span<const Kernel* const> kernels, u32 threads) {
    // The reference and the CPU's mode 0 take about as long as each other, and the rest no time.
    double positions = 0;
    for (const ValidationCase& test : cases) positions += double(test.positions.size());
    Progress progress({.label = "validate", .total = 2 * positions});

    Report report;
    for (const ValidationCase& test : cases) {
        const Findings expected = referenceFindings(test, threads, progress.done);
        for (const std::unique_ptr<Device>& device : devices) {
            checkDevice(*device, test, kernels, expected, report);
            progress.done += double(test.positions.size()) / double(devices.size());
        }
    }
    return report;
}

}  // namespace

std::vector<ValidationCase> builtInCases() {
    std::vector<ValidationCase> cases = {
        {"5x5 with a class mate and an empty position",
         parsePattern("5x5").pattern,
         {{51069, 419124}, {51069 + 65536, 419124}, {51070, 419124}, {-631809, -1412586}}},
        {"4x4 whose only seed needs a redraw", parsePattern("4x4").pattern, {{1210170, -401013}}},
        {"6x6 whose corner is not slime",
         parsePattern("..##../..##../##..##/#....#/#....#/#.##.#").pattern,
         {{-137, -53}}},
    };
    constexpr i32 kMax = std::numeric_limits<i32>::max();
    std::mt19937_64 random(2);
    for (const Position at : {Position{-7, -7}, {1'000'000, -1'500'000}, {kMax - 6, kMax - 6}}) {
        for (const bool withRedraw : {false, true}) {
            const auto world =
                reference::plantWorld(random, {at.x, at.z}, {.withRedraw = withRedraw});
            cases.push_back(
                {fmt::format("seed {} planted{}", world.seed, withRedraw ? " with a redraw" : ""),
                 patternOf(world.offsets),
                 {at}});
        }
    }
    return cases;
}

Findings referenceFindings(const ValidationCase& test, u32 threads, std::atomic<double>& solved) {
    std::vector<reference::Solution> solutions(test.positions.size());
    ThreadPool(threads).forEach(solutions.size(), 1, [&](u64 index, u64 /*end*/, u32 /*thread*/) {
        solutions[index] = reference::solveExhaustively(
            observationAt(test.pattern, test.rule, test.positions[index]));
        solved += 1;
    });
    Findings findings;
    for (u32 index = 0; index < solutions.size(); ++index) {
        for (const u32 root : solutions[index].roots) findings.roots.push_back({index, root});
        for (const u64 seed : solutions[index].seeds) findings.matches.push_back({index, seed});
    }
    return findings;
}

ExitStatus runValidation(const Devices& devices, std::span<const ValidationCase> cases,
                         std::span<const Kernel* const> kernels, u32 threads, Output& output) {
    const Report report = checkAll(devices, cases, kernels, threads);
    output.write(JsonObject()
                     .add("type", "validation")
                     .add("complete_roots_equal", report.rootsEqual)
                     .add("complete_matches_equal", report.matchesEqual)
                     .addJson("checks", jsonArray(report.checks))
                     .line());
    if (!report.rootsEqual || !report.matchesEqual) return ExitStatus::failed;
    note(fmt::format("All {} checks agree with the reference.", report.checks.size()));
    return ExitStatus::complete;
}

}  // namespace slime
