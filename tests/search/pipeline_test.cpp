// Buffers, budgets, key ranges and counts: the ways in which a back end could drop or repeat a
// seed.
#include <algorithm>
#include <set>

#include "math/redraw.h"
#include "support/catch.h"
#include "support/devices.h"

namespace slime::test {
namespace {

const std::vector<Position> kRich = {{{64, 333}, {0, 0}, {325, -533}, {1210170, -401013}}};

// The 2,048 middles around a seed's own, at the origin.
KeyRange keysAround(const Pattern& pattern, u64 seed) {
    const u64 input = seed + Placement{PatternView::of(pattern, SlimeRule()), {0, 0}}.term(0);
    const u64 begin = searchKey(rootOf(input), middleOf(input)) / 2048 * 2048;
    return {begin, begin + 2048};
}

// For each cell, rejected draw and outcome, a seed whose other cells are all right.
std::vector<u64> seedsDecidedByRedraw(const Placement& placed) {
    const PatternView& pattern = placed.pattern;
    const auto othersAreRight = [&](u64 seed, u32 cell) {
        for (u32 other = 0; other < pattern.cellCount; ++other) {
            const bool right =
                SlimeRule().isSlime(seed + placed.term(other)) == (other < pattern.slimeCount);
            if (other != cell && !right) return false;
        }
        return true;
    };
    std::vector<u64> seeds;
    for (u32 cell = 0; cell < pattern.cellCount; ++cell) {
        std::set<std::pair<u32, bool>> covered;
        for (u64 state = u64{kLeastRedrawn} << 17; state <= kSeedMask; ++state) {
            const u64 seed =
                (inputWithFirstState(SlimeRule(), state) - placed.term(cell)) & kSeedMask;
            if (!othersAreRight(seed, cell)) continue;
            if (covered.insert({drawOf(state), stateGivesSlime(state)}).second)
                seeds.push_back(seed);
        }
    }
    return seeds;
}

TEST_CASE("buffers that start with one entry lose nothing") {
    std::vector modes(kBenchmarkModes.begin(), kBenchmarkModes.end());
    modes.push_back(kTunedPipeline.with(kPlainPipeline.roots));
    for (const Pipeline& mode : modes) {
        const TestSolver solver(parsePattern("4x4").pattern, kSlimeArc, SlimeRule(), makeDevice(1));
        const BatchResult result = solver.run({kRich}, {mode});
        CHECK(result.hits.size() == 284 + 46 + 1);
        CHECK(result.jobList.size() == result.jobs);
    }
}

TEST_CASE("scanned and compacted expansion give the jobs of each position's own roots") {
    // On a GPU, more classes than one tile for each thread of a block could hold.
    const Batch batch{unevenClasses(backendName() == "cpu" ? 3000 : 200'000)};
    const TestSolver solver(parsePattern("5x5").pattern);
    const std::vector<Indexed> expected =
        findingsOf(solver.run(batch, {kBenchmarkModes[1], Goal::roots})).roots;
    REQUIRE(expected.size() > 2 * batch.size());
    std::set<u32> active;
    for (const Indexed& job : expected) active.insert(job.index);
    for (const u32 mode : {2, 3}) {
        const BatchResult result = solver.run(batch, {kBenchmarkModes[mode], Goal::roots});
        CHECK((findingsOf(result).roots == expected));
        CHECK(result.activePositions == (mode == 3 ? active.size() : batch.size()));
    }
}

TEST_CASE("a batch that takes many launches gives what its parts give", "[gpu]") {
    // The first has too many classes for one launch of the sieve, and the second too many jobs.
    const auto [pattern, count] =
        GENERATE(table<std::string, size_t>({{"5x5", 1'500'000}, {"3x3", 3000}}));
    const std::vector<Position> positions = unevenClasses(count);
    const auto device = makeDevice();
    const auto solver = device->solver(parsePattern(pattern).pattern, SlimeRule(), {});
    const auto totalsOf = [&](const Kernel* roots, size_t partSize) {
        std::pair<u64, i64> totals;
        for (auto first = positions.begin(); first != positions.end(); first += i64(partSize)) {
            const BatchResult result = solver->run({{first, first + i64(partSize)}},
                                                   {kTunedPipeline.with(roots), Goal::counts});
            totals.first += result.jobs;
            for (const Hit& hit : result.hits) totals.second += hit.count;
        }
        return totals;
    };
    const auto expected = totalsOf(nullptr, count / 30);
    REQUIRE(expected.second > 0);
    CHECK(totalsOf(kernelNamed("sieve-roots"), count) == expected);
    CHECK(totalsOf(kernelNamed("grid-roots"), count) == expected);
}

TEST_CASE("a run over its budget says so, and the next one is whole") {
    const TestSolver solver(parsePattern("3x3").pattern);
    const std::vector<Position> at = {kRich[0]};
    const BatchResult whole = solver.run({at});
    REQUIRE(whole.hits.size() > 100'000);
    for (const u64 budget : {u64{10}, whole.hits.size() - 1}) {
        const BatchResult cut = solver.run({at}, {.budget = budget});
        CHECK(cut.overBudget);
        CHECK(cut.hits.empty());
    }
    CHECK((solver.run({at}, {.budget = whole.hits.size()}).hits == whole.hits));
}

TEST_CASE("key ranges of a search add up to the whole") {
    const TestSolver solver(parsePattern("4x4").pattern);
    const std::vector<Hit> whole = solver.run({kRich}).hits;
    REQUIRE(whole.size() == 331);
    std::vector<Hit> joined;
    constexpr u64 kStep = kSearchKeyCount / 7 + 12345;
    for (u64 begin = 0; begin < kSearchKeyCount; begin += kStep) {
        const std::vector<Hit> part = solver.run({kRich}, {.keys = {begin, begin + kStep}}).hits;
        joined.insert(joined.end(), part.begin(), part.end());
    }
    sortHits(joined);
    CHECK((joined == whole));
}

TEST_CASE("a redraw makes one 2x2 and loses another") {
    const Pattern pattern = parsePattern("2x2").pattern;
    const TestSolver solver(pattern);
    const auto found = [&](u64 seed, const Pipeline& mode) {
        return std::ranges::count(
            seedsOf(solver.run({{kRich[1]}}, {mode, Goal::seeds, keysAround(pattern, seed)})),
            seed);
    };
    for (const Pipeline& mode : kBenchmarkModes) {
        CHECK(found(46661050594252, mode) == 1);
        CHECK(found(106162590635998, mode) == 0);
    }
}

TEST_CASE("counts and lists agree with the plain list around redrawn inputs") {
    const auto text = GENERATE(as<std::string>(), "#", "##", "#.", ".#/#.", "..#/...");
    const Pattern pattern = parsePattern(text).pattern;
    const Placement placed{PatternView::of(pattern, SlimeRule()), {0, 0}};
    const TestSolver solver(pattern);
    u64 corrections = 0;
    u64 matches = 0;
    for (const u64 seed : seedsDecidedByRedraw(placed)) {
        const u64 input = seed + placed.term(0);
        const u64 key = searchKey(rootOf(input), middleOf(input));
        const Batch batch{{placed.at}};
        const KeyRange keys{key, key + 1};
        const std::vector<Hit> expected =
            solver.run(batch, {kPlainPipeline, Goal::seeds, keys}).hits;
        CAPTURE(text, seed);
        CHECK((solver.run(batch, {.keys = keys}).hits == expected));

        i64 count = 0;
        u64 smallest = kNoSeed;
        for (const Hit& share : solver.run(batch, {.goal = Goal::counts, .keys = keys}).hits) {
            count += share.count;
            smallest = std::min(smallest, share.seed);
            corrections += share.count < 0 ? 1 : 0;
        }
        CHECK(count == std::ssize(expected));
        CHECK(smallest == (expected.empty() ? kNoSeed : expected.front().seed));
        matches += expected.size();
    }
    CHECK(corrections > 0);
    CHECK(matches > 1000);
}

}  // namespace
}  // namespace slime::test
