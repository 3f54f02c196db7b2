// The tuned filters against the plain search. A wider arc turns no candidates into thousands.
#include <hwy/targets.h>

#include <random>

#include "support/catch.h"
#include "support/devices.h"
#include "support/sample.h"

namespace slime::test {
namespace {

u32 arcOf(double share) { return u32(share * 4294967296.0); }

// The plain search gets the sieve's roots: the two ways to roots are compared elsewhere.
constexpr Pipeline kPlainSearch{.search = kernelNamed("plain-search")};

TEST_CASE("the pruned search keeps every candidate at a widened arc") {
    const auto [pattern, share, positionCount, roots] =
        GENERATE(take(sampled(3), table<std::string, double, size_t, u64>({
                                      {"5x5", 0.49, 300, kRootCount},
                                      {"4x4", 0.4, 30, kRootCount},
                                      {"4x5", 0.45, 100, kRootCount},
                                      {"3x3", 0.2, 4, 20'000},
                                      {"#X#XX#/XX#XXX/#XXXX#/X#XX#X/#XX#X#", 0.28, 4, 60'000},
                                      {"2x1", 0.2, 1, 40},
                                      {"1x1", 0.2, 1, 4},
                                  })));
    const TestSolver solver(parsePattern(pattern).pattern, arcOf(share));
    std::vector<Position> positions = randomPositions(5, positionCount);
    // Few positions have roots for the larger blocks. These do.
    positions.insert(positions.end(), {{51069, 419124}, {-854491, -836078}, {3401, 6057}});
    const auto run = [&](const Pipeline& pipeline) {
        return solver.run({positions}, {pipeline, Goal::candidates, {0, roots * kMiddleCount}});
    };
    const std::vector<Hit> expected = run(kPlainSearch).hits;
    CAPTURE(pattern, expected.size());
    REQUIRE(expected.size() > 100);
    for (const Kernel& kernel : kKernels) {
        if (kernel.method != Method::pruned) continue;
        CAPTURE(kernel.name);
        CHECK((run(kTunedPipeline.with(&kernel)).hits == expected));
    }
}

TEST_CASE("the filters keep every candidate under other slime seeds") {
    // The tail filter serves the first two. Random values follow, of either sign.
    std::vector<i32> slimeSeeds = {0x20000007, -0x60000005, 424242, -1};
    std::mt19937 random(5);
    for (u32 i = 0; i < 6; ++i) slimeSeeds.push_back(i32(u32(random()) >> 1 | i << 31));
    const Pattern pattern = parsePattern("#X#XX#/XX#XXX/#XXXX#/X#XX#X/#XX#X#").pattern;
    const Batch batch{randomPositions(5, 6)};
    for (const i32 slimeSeed : slimeSeeds) {
        const TestSolver solver(pattern, arcOf(0.28), SlimeRule(slimeSeed));
        const auto run = [&](const Pipeline& pipeline) {
            return solver.run(batch, {pipeline, Goal::candidates, {0, u64{60'000} * kMiddleCount}})
                .hits;
        };
        const std::vector<Hit> expected = run(kPlainSearch);
        CAPTURE(slimeSeed);
        REQUIRE(expected.size() > 100);
        for (const Kernel& kernel : kKernels) {
            if (kernel.method != Method::pruned) continue;
            CAPTURE(kernel.name);
            CHECK((run(kTunedPipeline.with(&kernel)) == expected));
        }
    }
}

TEST_CASE("the sieve finds the plain roots") {
    const auto pattern = GENERATE(
        take(sampled(3), values<std::string>({"1x1", "3x1", "4x4", "?.#/#?#/.##/##?", "6x2", "1x7",
                                              ".#.#./#####/#####/.###./..#.."})));
    const TestSolver solver(parsePattern(pattern).pattern);
    // A single cell has 131,072 roots wherever it lies.
    std::vector<Position> positions = randomPositions(6, pattern == "1x1" ? 0 : 4);
    // One class, three times.
    positions.insert(positions.end(), {{64, 333}, {64 - 65536, 333 + 131072}, {64, 333}});
    const auto run = [&](const Pipeline& pipeline) {
        return solver.run({positions}, {pipeline, Goal::roots});
    };
    const Findings expected = findingsOf(run(kPlainPipeline));
    CAPTURE(pattern);
    REQUIRE_FALSE(expected.roots.empty());
    for (const Pipeline& mode :
         {kBenchmarkModes[1], kBenchmarkModes[2], kTunedPipeline.with(kernelNamed("sieve-roots")),
          kTunedPipeline.with(kernelNamed("sieve-roots-wide")),
          kTunedPipeline.with(kernelNamed("grid-roots"))}) {
        CHECK((findingsOf(run(mode)).roots == expected.roots));
    }
}

TEST_CASE("every instruction set gives the same candidates", "[host]") {
    const TestSolver solver(parsePattern("4x4").pattern, arcOf(0.4));
    const std::vector<Position> positions = randomPositions(7, 20);
    const auto run = [&](const Pipeline& pipeline) {
        return solver.run({positions}, {pipeline, Goal::candidates});
    };
    const std::vector<Hit> expected = run(kPlainPipeline).hits;
    REQUIRE(expected.size() > 100);
    for (i64 targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
        hwy::SetSupportedTargetsForTest(targets & -targets);
        CAPTURE(solver.device->info().device);
        CHECK((run(kTunedPipeline).hits == expected));
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace slime::test
