// The GPU's kernels with 64 lanes, as on AMD's CDNA cards, against the CPU back end.
#include "core/where.h"
#include "cpu/cpu_device.h"
#include "measure/validation.h"
#include "search/gaining_inputs.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/random_clusters.h"
#include "support/random_farms.h"
#include "support/seed_cases.h"

namespace slime::test {
namespace {

std::pair<i64, u64> countAndSmallest(const BatchResult& result) {
    std::pair<i64, u64> all{0, kNoSeed};
    for (const Hit& hit : result.hits)
        all = {all.first + hit.count, std::min(all.second, hit.seed)};
    return all;
}

// Returns how many hits the two agreed on.
size_t compareWithCpu(const Pattern& pattern, u32 arc, const Batch& batch,
                      const BatchOptions& options = {}) {
    BatchOptions tuned = options;
    tuned.pipeline = kTunedPipeline;
    const BatchResult expected =
        TestSolver(pattern, arc, SlimeRule(), cpu::makeDevice(1)).run(batch, tuned);
    const BatchResult found =
        TestSolver(pattern, arc, SlimeRule(), makeDevice(1024)).run(batch, options);
    CHECK((findingsOf(found).roots == findingsOf(expected).roots));
    CHECK(found.jobsByUnit == expected.jobsByUnit);
    if (options.goal != Goal::counts) CHECK((found.hits == expected.hits));
    CHECK(countAndSmallest(found) == countAndSmallest(expected));
    return size_t(countAndSmallest(expected).first);
}

TEST_CASE("every tuned kernel keeps every root and candidate at a widened arc") {
    const Pattern pattern = parsePattern("5x5").pattern;
    const std::vector<Position> positions = {{51069, 419124}, {51069 + 65536, 419124}, {0, 0}};
    for (const Kernel& kernel : kKernels) {
        if (!kernel.listsRelaxedRoots() && kernel.method != Method::pruned) continue;
        CAPTURE(kernel.name);
        CHECK(compareWithCpu(pattern, 0x7E000000, {positions},
                             {kTunedPipeline.with(&kernel), Goal::candidates}) > 50);
    }
}

TEST_CASE("every expansion gives the jobs of uneven classes") {
    const Batch batch{unevenClasses(300)};
    for (const Pipeline& mode : std::span(kBenchmarkModes).subspan(1))
        CHECK(compareWithCpu(parsePattern("5x5").pattern, kSlimeArc, batch, {mode}) > 24);
}

TEST_CASE("row sets find the jobs of a column, and a seed that needs a redraw") {
    const Batch column =
        Where(Region::between({1210170, -401050}, {1210170, -400980})).batch(0, 100);
    CHECK(compareWithCpu(parsePattern("4x4").pattern, kSlimeArc, column) > 0);
}

TEST_CASE("the row join keeps every candidate at a widened arc") {
    // An x with few roots, over more than three slots.
    const Column column{{8578, -100'000}, 400'000, 0};
    const u32 arc = 0x78000000;
    const Goal goal = Goal::candidates;
    const Pattern pattern = parsePattern("5x5").pattern;
    const TestSolver cpu(pattern, arc, SlimeRule(), cpu::makeDevice(1));
    const Batch all = Where(Region::between(column.north, column.at(column.height - 1)), true)
                          .batch(0, column.height);
    const BatchResult expected = cpu.run(all, {.goal = goal});
    const BatchResult joined =
        makeDevice()->rowJoiner(pattern, arc)->run({&column, 1}, goal, kComparisonBudget);
    CHECK(!expected.hits.empty());
    CHECK(joined.jobs == expected.jobs);
    CHECK((joined.hits == expected.hits));
}

TEST_CASE("known and planted seeds come back, redrawn ones too") {
    for (const ValidationCase& test : builtInCases()) {
        CAPTURE(test.name);
        CHECK(compareWithCpu(test.pattern, kSlimeArc, {test.positions}) > 0);
    }
}

TEST_CASE("counts are the CPU's, by unit too") {
    const Batch batch{{{325, -533}, {0, 0}, {1210170, -401013}}};
    const std::vector<u32> unitStarts = {0, 2};
    CHECK(compareWithCpu(parsePattern("4x4").pattern, kSlimeArc, batch,
                         {.goal = Goal::counts, .unitStarts = unitStarts}) == 46 + 1);
}

TEST_CASE("a key range is listed and counted, around a seed that gains and one that loses") {
    const Pattern pattern = parsePattern("2x2").pattern;
    const u64 input = GENERATE(u64{46661050594252}, u64{106162590635998}) +
                      Placement{PatternView::of(pattern, SlimeRule()), {0, 0}}.term(0);
    const u64 key = searchKey(rootOf(input), middleOf(input));
    for (const Goal goal : {Goal::seeds, Goal::counts})
        CHECK(compareWithCpu(pattern, kSlimeArc, {{{0, 0}}},
                             {.goal = goal, .keys = {key - 300, key + 300}}) > 0);
}

TEST_CASE("the redraw over a region finds the CPU's matches") {
    const Pattern pattern = parsePattern("3x2").pattern;
    const auto matchesOn = [&](Device& device) {
        std::vector<Match> matches =
            device.redrawFinder(pattern, SlimeRule())
                ->run({gainingInputs(SlimeRule()).first(12), {-40'000, 7}, {40'000, 3000}});
        std::ranges::sort(matches, {}, [](Match match) {
            return std::tuple(match.at.x, match.at.z, match.seed);
        });
        return matches;
    };
    const std::vector<Match> expected = matchesOn(*cpu::makeDevice(1));
    CHECK(expected.size() > 100);
    CHECK((matchesOn(*makeDevice()) == expected));
}

TEST_CASE("every farm kernel gives the reference's sites") {
    const auto device = makeDevice(16);
    std::mt19937_64 random(43);
    u64 sites = 0;
    for (u32 round = 0; round < 6; ++round) sites += checkRandomFarm(*device, random, 3000);
    CHECK(sites > 200);
    const FarmCase test = builtInFarmCases().at(1);
    checkOnEveryKernel(*device, test, test.referenceSites());
}

TEST_CASE("the walk finds the CPU's seeds, and the rater its roots") {
    SeedCase test = builtInSeedCases().back();
    test.least = 14;
    const auto tables = ScoreTables::of(test.score);
    const auto seedsOn = [&](Device& device) {
        return test.seedsBy(*device.bestSeedFinder(*tables, test.rule), kernelNamed("walk-seeds"));
    };
    const std::vector<ScoredSeed> expected = seedsOn(*cpu::makeDevice(1));
    CHECK(expected.size() > 100);
    CHECK((seedsOn(*makeDevice(16)) == expected));
    checkRootRater(*makeDevice());
}

TEST_CASE("every scan kernel gives the reference's matches and counts") {
    const auto device = makeDevice(16);
    std::mt19937_64 random(23);
    u64 matches = 0;
    for (u32 round = 0; round < 24; ++round) matches += checkRandomScan(*device, random, 20'000);
    CHECK(matches > 1000);
}

TEST_CASE("the cluster kernel finds the reference's groups") {
    const auto device = makeDevice(16);
    std::mt19937_64 random(24);
    u64 groups = 0;
    for (u32 round = 0; round < 6; ++round)
        groups += checkRandomClusters(*device->clusterFinder(), random, SlimeRule());
    CHECK(groups > 500);
}

TEST_CASE("the plain kernels find the lone seed") {
    const std::vector<Position> positions = {{-631809, -1412586}};
    CHECK(compareWithCpu(parsePattern("5x5").pattern, kSlimeArc, {positions}, {kPlainPipeline}) ==
          1);
}

}  // namespace
}  // namespace slime::test
