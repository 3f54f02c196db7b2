// Whole lists of seeds that are known from elsewhere, and seeds planted here.
#include <algorithm>
#include <limits>
#include <map>
#include <sstream>

#include "measure/validation.h"
#include "planted_world.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/program.h"
#include "tasks/common/recheck.h"

namespace slime::test {
namespace {

using Case = std::tuple<std::string, i32, i32>;

std::map<Case, std::vector<u64>> knownSeeds() {
    std::map<Case, std::vector<u64>> cases;
    std::string text = contentsOf("data/known-seeds.csv");
    std::ranges::replace(text, ',', ' ');
    std::istringstream rows(text.substr(text.find('\n')));
    std::string pattern;
    Position at{};
    for (u64 seed = 0; rows >> pattern >> at.x >> at.z >> seed;)
        cases[{pattern, at.x, at.z}].push_back(seed);
    return cases;
}

TEST_CASE("every mode finds the known seeds and no others") {
    const auto cases = knownSeeds();
    REQUIRE(cases.size() == 13);
    for (const auto& [key, seeds] : cases) {
        const std::vector<Position> at = {{std::get<1>(key), std::get<2>(key)}};
        const TestSolver solver(parsePattern(std::get<0>(key)).pattern);
        for (u32 mode = 0; mode < kBenchmarkModes.size(); ++mode) {
            CAPTURE(std::get<0>(key), at[0].x, at[0].z, mode);
            CHECK(seedsOf(solver.run({at}, {kBenchmarkModes[mode]})) == seeds);
        }
    }
}

TEST_CASE("every mode finds the heart") {
    const TestSolver solver(parsePattern(".#.#./#####/#####/.###./..#..").pattern);
    const std::vector<Position> at = {{-5, -147}};
    for (const Pipeline& mode : kBenchmarkModes) {
        const BatchResult result = solver.run({at}, {mode});
        CHECK(result.jobs == 405);
        CHECK(result.hits.size() == 1181);
        CHECK(std::ranges::binary_search(seedsOf(result), 22428888508636));
    }
}

TEST_CASE("the three benchmark files give their known counts") {
    const auto [name, classes, active, jobs, matches] =
        GENERATE(table<std::string, u64, u64, u64, u64>({
            {"scattered-4096", 4096, 127, 2729, 0},
            {"scattered-65536", 65536, 2107, 43128, 0},
            {"classes-512x64", 512, 1088, 33152, 24},
        }));
    const std::vector<Position> positions = positionsIn("data/" + name + ".txt");
    const TestSolver solver(parsePattern("5x5").pattern);
    // Mode 0 takes minutes on a CPU.
    for (u32 mode = backendName() == "cpu" ? 3 : 0; mode < kBenchmarkModes.size(); ++mode) {
        const BatchResult result = solver.run({positions}, {kBenchmarkModes[mode]});
        CHECK(result.classes == (mode >= 2 ? classes : positions.size()));
        CHECK(result.activePositions == (mode == 3 ? active : positions.size()));
        CHECK(result.jobs == jobs);
        CHECK(result.hits.size() == matches);
    }
}

TEST_CASE("planted worlds give the reference's roots and seeds") {
    constexpr i32 kMax = std::numeric_limits<i32>::max();
    std::vector<Position> corners = randomPositions(3, 6);
    corners.insert(corners.end(),
                   {{kMax, kMax}, {-kMax - 1, -kMax - 1}, {kMax - 5, -7}, {-7, 46335}});
    std::mt19937_64 random(3);
    for (const Position at : corners) {
        for (const bool withRedraw : {false, true}) {
            const reference::PlantingRules rules{.slimeChunks = 16 + random() % 8,
                                                 .withRedraw = withRedraw};
            const auto world = reference::plantWorld(random, {at.x, at.z}, rules);
            const ValidationCase planted{"", patternOf(world.offsets), {at}};
            std::atomic<double> solved = 0;
            const Findings expected = referenceFindings(planted, 1, solved);
            CAPTURE(world.seed, at.x, at.z, withRedraw);
            REQUIRE(std::ranges::count(expected.matches, Indexed{0, world.seed}) == 1);

            const TestSolver solver(planted.pattern);
            for (const Pipeline& mode : kBenchmarkModes) {
                const Findings found = findingsOf(solver.run({planted.positions}, {mode}));
                CHECK(found.roots == expected.roots);
                CHECK(found.matches == expected.matches);
            }
        }
    }
}

TEST_CASE("other slime seeds give the reference's seeds too") {
    // With either sign, the tail filter serves the first two and not the others.
    const i32 slimeSeed =
        GENERATE(0x20000007, -0x60000005, 424242, -1, std::numeric_limits<i32>::min());
    const SlimeRule rule(slimeSeed);
    std::mt19937_64 random{u32(slimeSeed)};
    for (const bool withRedraw : {false, true}) {
        const Position at{i32(random()), i32(random())};
        const auto world =
            reference::plantWorld(random, {at.x, at.z}, {14, 16, withRedraw, slimeSeed});
        const ValidationCase planted{"", patternOf(world.offsets), {at}, rule};
        std::atomic<double> solved = 0;
        const Findings expected = referenceFindings(planted, 1, solved);
        CAPTURE(slimeSeed, withRedraw);
        REQUIRE(std::ranges::count(expected.matches, Indexed{0, world.seed}) == 1);
        const TestSolver solver(planted.pattern, kSlimeArc, rule);
        CHECK(findingsOf(solver.run({{at}}, {kPlainPipeline})).matches == expected.matches);
        CHECK(findingsOf(solver.run({{at}})).matches == expected.matches);
        CHECK(findingsOf(solver.run({.columns = {{at, 1, 0}}})).matches == expected.matches);
        u64 smallest = kNoSeed;
        for (const Hit& hit : solver.run({{at}}, {.goal = Goal::counts}).hits)
            smallest = std::min(smallest, hit.seed);
        CHECK(smallest == expected.matches.front().value);
    }
}

TEST_CASE("planted seeds come back for patterns up to 64x64") {
    std::mt19937_64 random(4);
    const auto device = makeDevice();
    for (const Position at : randomPositions(4, 120)) {
        const auto size = i32(12 + random() % 53);
        const size_t mostSlime = random() % 2 == 0 ? 12 : size_t(size * size / 11);
        const reference::PlantingRules rules{size, 12 + random() % mostSlime, random() % 2 == 0};
        const auto world = reference::plantWorld(random, {at.x, at.z}, rules);
        const auto solver = device->solver(patternOf(world.offsets), SlimeRule(), {});
        CAPTURE(world.seed, at.x, at.z, size, rules.slimeChunks, rules.withRedraw);
        const BatchResult result = solver->run({{at}}, {});
        CHECK(std::ranges::count(seedsOf(result), world.seed) == 1);
    }
}

}  // namespace
}  // namespace slime::test
