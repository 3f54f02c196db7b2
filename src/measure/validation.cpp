#include "measure/validation.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/thread_pool.h"
#include "exhaustive.h"
#include "io/read/pattern_reader.h"
#include "io/text/messages.h"
#include "io/write/json.h"
#include "measure/cluster_check.h"
#include "measure/farm_check.h"
#include "measure/seed_check.h"
#include "planted_world.h"
#include "run/progress.h"
#include "search/gaining_inputs.h"
#include "tasks/common/recheck.h"

namespace slime {
namespace {

struct Check {
    std::string name;
    u32 mode;
    Pipeline ran;
    u64 positions;
    u64 jobs;
    u64 matches;
};

struct Report {
    Observer& observer;
    Json checks = Json::array();
    bool rootsEqual = true;
    bool matchesEqual = true;

    void add(const DeviceInfo& info, const ValidationCase& test, u32 mode,
             const BatchResult& result, const Findings& expected) {
        const Findings found = findingsOf(result);
        const Pipeline& ran = result.pipeline;
        auto wrongRoots = firstDifference(expected.roots, found.roots, "root", test.positions);
        // The row join counts its jobs, and does not list them.
        if (ran == kRowJoin) wrongRoots.reset();
        if (!wrongRoots && result.jobs != expected.roots.size())
            wrongRoots = fmt::format("has {} jobs and not {}", result.jobs, expected.roots.size());
        add(info, {test.name, mode, ran, test.positions.size(), result.jobs, found.matches.size()},
            wrongRoots, firstDifference(expected.matches, found.matches, "seed", test.positions));
    }

    void add(const DeviceInfo& info, const Check& check,
             const std::optional<std::string>& wrongRoots,
             const std::optional<std::string>& wrongMatches) {
        const auto& [name, mode, ran, positions, jobs, matches] = check;
        if (const auto& wrong = wrongRoots ? wrongRoots : wrongMatches)
            observer.say("{}, mode {} with {} and {}, {}: {}.", info.device, mode, ran.roots->name,
                         ran.search->name, name, *wrong);
        rootsEqual &= !wrongRoots;
        matchesEqual &= !wrongMatches;
        checks.push_back({{"case", name},
                          {"backend", info.backend},
                          {"device", info.device},
                          {"mode", mode},
                          {"root_kernel", ran.roots->name},
                          {"search_kernel", ran.search->name},
                          {"positions", positions},
                          {"jobs", jobs},
                          {"matches", matches},
                          {"roots_equal", !wrongRoots},
                          {"matches_equal", !wrongMatches}});
    }
};

// A census of one position takes a while, so only the first few get one.
void checkCensus(Device& device, ValidationCase test, Findings expected, Report& report) {
    test.positions.resize(std::min<size_t>(test.positions.size(), 4));
    for (auto* list : {&expected.roots, &expected.matches})
        std::erase_if(*list,
                      [&](const Indexed& item) { return item.index >= test.positions.size(); });
    const auto joiner = device.rowJoiner(test.pattern, kSlimeArc);
    const auto redraws = device.redrawFinder(test.pattern, test.rule);
    BatchResult all{.pipeline = kRowJoin};
    for (u32 index = 0; index < test.positions.size(); ++index) {
        const Column column{test.positions[index], 1, 0};
        const BatchResult joined = joiner->run({&column, 1}, Goal::seeds, kComparisonBudget);
        all.jobs += joined.jobs;
        for (const Hit& hit : joined.hits) all.hits.push_back({hit.seed, index});
        for (const Match& match :
             redraws->run({gainingInputs(test.rule), column.north, column.north}))
            all.hits.push_back({match.seed, index});
    }
    sortHits(all.hits);
    report.add(device.info(), test, 3, all, expected);
}

void checkDevice(Device& device, const ValidationCase& test, std::span<const Kernel* const> kernels,
                 const Findings& expected, Report& report) {
    const DeviceInfo info = device.info();
    const auto solver =
        device.solver(test.pattern, test.rule, {.takesColumns = true, .listsJobs = true});
    const Batch list{test.positions};
    Batch columns;
    for (const Position at : test.positions) columns.columns.push_back({at, 1, columns.size()});
    for (u32 mode = 0; mode < kBenchmarkModes.size(); ++mode)
        report.add(info, test, mode, runWhole(*solver, list, kBenchmarkModes[mode]), expected);
    for (const Kernel* kernel : kernels) {
        // Mode 0 has just run the plain kernels.
        if (kernel->method == Method::plain || !kernel->isForSolver() ||
            !kernel->fits(info.hardware))
            continue;
        if (!kernel->needsCensus()) {
            const Batch& batch = kernel->needsRegion() ? columns : list;
            report.add(info, test, 3, runWhole(*solver, batch, kTunedPipeline.with(kernel)),
                       expected);
        } else if (canJoinRows(test.pattern, test.rule, info.hardware)) {
            checkCensus(device, test, expected, report);
        }
    }
}

Spot spotOf(Spot spot) { return spot; }
Spot spotOf(ScoredSpot site) { return site.spot; }

// A search of known worlds has one stage and no jobs. Both lists ascend.
template <class Case, class Item>
void addKnownWorlds(Report& report, const Device& device, const Kernel* kernel, const Case& test,
                    const std::vector<Item>& expected, const std::vector<Item>& found) {
    std::optional<std::string> wrong;
    if (const auto [wanted, got] = std::ranges::mismatch(expected, found);
        wanted != expected.end() || got != found.end()) {
        const bool lacks = got == found.end() || (wanted != expected.end() && *wanted < *got);
        const Spot spot = spotOf(lacks ? *wanted : *got);
        const Position at = test.area.outline.at(spot.column, spot.row);
        wrong = fmt::format("{} seed {} at {},{}", lacks ? "lacks" : "has an extra",
                            i64(test.seeds.at(spot.world)), at.x, at.z);
    }
    const u64 positions = u64{test.area.columns} * test.area.rows * test.area.copies();
    report.add(device.info(), {test.name, 3, {kernel, kernel}, positions, 0, found.size()},
               std::nullopt, wrong);
}

void checkScans(const Devices& devices, const ScanCase& test,
                std::span<const Kernel* const> kernels, Report& report) {
    const std::vector<Spot> expected =
        referenceSpots(test.pattern, test.rule, test.seeds, test.area);
    for (const auto& device : devices) {
        const std::unique_ptr<WorldScanner> scanner = device->scanner(test.pattern, test.rule);
        for (const Kernel* kernel : kernels) {
            if (!takesPattern(*kernel, test.pattern)) continue;
            std::vector<Spot> found = scanner->run({test.seeds, test.area, kernel}).matches;
            std::ranges::sort(found);
            addKnownWorlds(report, *device, kernel, test, expected, found);
        }
    }
}

void checkFarms(const Devices& devices, const FarmCase& test,
                std::span<const Kernel* const> kernels, Report& report) {
    const std::vector<ScoredSpot> expected = test.referenceSites();
    const std::unique_ptr<ScoreTables> tables = ScoreTables::of(test.score);
    for (const auto& device : devices) {
        const std::unique_ptr<SiteFinder> finder = device->siteFinder(*tables, test.rule);
        for (const Kernel* kernel : kernels)
            if (takesScore(*kernel, *tables))
                addKnownWorlds(report, *device, kernel, test, expected,
                               test.sitesBy(*finder, kernel));
    }
}

void checkClusters(const Devices& devices, const ClusterCase& test,
                   std::span<const Kernel* const> kernels, Report& report) {
    const Kernel* kernel = kernelNamed("peel-clusters");
    if (std::ranges::count(kernels, kernel) == 0) return;
    const std::vector<Spot> expected = test.referenceGroups();
    for (const auto& device : devices)
        addKnownWorlds(report, *device, kernel, test, expected,
                       test.groupsBy(*device->clusterFinder()));
}

void checkSeeds(const Devices& devices, const SeedCase& test,
                std::span<const Kernel* const> kernels, Report& report) {
    if (std::ranges::count(kernels, Stage::seeds, &Kernel::stage) == 0) return;
    const std::vector<ScoredSeed> expected = test.plainSeeds();
    const std::unique_ptr<ScoreTables> tables = ScoreTables::of(test.score);
    for (const auto& device : devices) {
        const std::unique_ptr<BestSeedFinder> finder = device->bestSeedFinder(*tables, test.rule);
        for (const Kernel* kernel : kernels) {
            if (kernel->stage != Stage::seeds) continue;
            const std::vector<ScoredSeed> found = test.seedsBy(*finder, kernel);
            std::optional<std::string> wrong;
            if (found != expected)
                wrong = fmt::format("has {} seeds, which are not the {} of a plain search",
                                    found.size(), expected.size());
            report.add(device->info(), {test.name, 3, {kernel, kernel}, 1, 1, found.size()},
                       std::nullopt, wrong);
        }
    }
}

Report checkAll(const Devices& devices, std::span<const ValidationCase> cases,
                std::span<const Kernel* const> kernels, u32 threads, Observer& observer) {
    // The reference and the CPU's mode 0 take about as long as each other, and the rest no time.
    double positions = 0;
    for (const ValidationCase& test : cases) positions += double(test.positions.size());
    Progress progress({observer, "validate", 2 * positions});

    Report report{observer};
    for (const ValidationCase& test : cases) {
        const Findings expected = referenceFindings(test, threads, progress.done);
        for (const auto& device : devices) {
            checkDevice(*device, test, kernels, expected, report);
            progress.done += double(test.positions.size()) / double(devices.size());
        }
        if (expected.matches.empty()) continue;
        const auto [index, seed] = expected.matches.front();
        checkScans(
            devices,
            ScanCase::around(test.name, test.pattern, test.rule, seed, test.positions[index]),
            kernels, report);
    }
    const SlimeRule rule = cases.front().rule;
    for (const ScanCase& test : denseScanCases(rule)) checkScans(devices, test, kernels, report);
    for (const FarmCase& test : builtInFarmCases(rule)) checkFarms(devices, test, kernels, report);
    for (const SeedCase& test : builtInSeedCases(rule)) checkSeeds(devices, test, kernels, report);
    for (const ClusterCase& test : builtInClusterCases(rule))
        checkClusters(devices, test, kernels, report);
    return report;
}

}  // namespace

std::vector<ValidationCase> builtInCases(SlimeRule rule) {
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
            const auto world = reference::plantWorld(
                random, {at.x, at.z}, {.withRedraw = withRedraw, .slimeSeed = rule.slimeSeed()});
            cases.push_back(
                {fmt::format("seed {} planted{}", world.seed, withRedraw ? " with a redraw" : ""),
                 patternOf(world.offsets),
                 {at}});
        }
    }
    for (ValidationCase& test : cases) test.rule = rule;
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

bool runValidation(const Devices& devices, std::span<const ValidationCase> cases,
                   std::span<const Kernel* const> kernels, u32 threads, Output& output,
                   Observer& observer) {
    const Report report = checkAll(devices, cases, kernels, threads, observer);
    output.write(jsonLine({{"type", "validation"},
                           {"complete_roots_equal", report.rootsEqual},
                           {"complete_matches_equal", report.matchesEqual},
                           {"checks", report.checks}}));
    if (!report.rootsEqual || !report.matchesEqual) return false;
    observer.say("All {} checks agree with the reference.", report.checks.size());
    return true;
}

}  // namespace slime
