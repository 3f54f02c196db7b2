// Buffers, budgets, slices and counts: the ways in which a back end could drop or repeat a seed.
#include <algorithm>
#include <set>

#include "math/redraw.h"
#include "support/catch.h"
#include "support/devices.h"

namespace slime::test {
namespace {

constexpr std::array<Position, 4> kRich = {{{64, 333}, {0, 0}, {325, -533}, {1210170, -401013}}};

// The 2,048 middles around a seed's own, at the origin.
KeyRange sliceAround(const Pattern& pattern, u64 seed) {
    const u64 input = seed + Placement{pattern.view(), {0, 0}}.term(0);
    const u64 begin = searchKey(rootOf(input), middleOf(input)) / 2048 * 2048;
    return {begin, begin + 2048};
}

// For each cell, rejected draw and outcome, a seed whose other cells are all right.
std::vector<u64> seedsDecidedByRedraw(const Placement& placed) {
    const PatternView& pattern = placed.pattern;
    const auto othersAreRight = [&](u64 seed, u32 cell) {
        for (u32 other = 0; other < pattern.cellCount; ++other) {
            const bool right = isSlime(seed + placed.term(other)) == (other < pattern.slimeCount);
            if (other != cell && !right) return false;
        }
        return true;
    };
    std::vector<u64> seeds;
    for (u32 cell = 0; cell < pattern.cellCount; ++cell) {
        std::set<std::pair<u32, bool>> covered;
        for (u64 state = u64{kLeastRedrawn} << 17; state <= kSeedMask; ++state) {
            const u64 seed = (inputWithFirstState(state) - placed.term(cell)) & kSeedMask;
            if (!othersAreRight(seed, cell)) continue;
            if (covered.insert({drawOf(state), stateGivesSlime(state)}).second)
                seeds.push_back(seed);
        }
    }
    return seeds;
}

TEST_CASE("buffers that start with one entry lose nothing", "[pipeline]") {
    for (const Pipeline& mode : kBenchmarkModes) {
        const auto backend = makeBackend(1);
        backend->prepare(parsePattern("4x4").pattern, kSlimeArc);
        const BatchResult result = backend->run({.positions = kRich}, mode);
        CHECK(result.hits.size() == 284 + 46 + 1);
        CHECK(backend->lastJobs().size() == result.jobs);
    }
}

TEST_CASE("a run over its budget says so, and the next one is whole", "[pipeline]") {
    const auto backend = preparedBackend(parsePattern("3x3").pattern);
    const std::span<const Position> at = std::span(kRich).first(1);
    const BatchResult whole = backend->run({.positions = at}, kTunedPipeline);
    REQUIRE(whole.hits.size() > 100'000);
    for (const u64 budget : {u64{10}, whole.hits.size() - 1}) {
        const BatchResult cut = backend->run({.positions = at, .budget = budget}, kTunedPipeline);
        CHECK(cut.overBudget);
        CHECK(cut.hits.empty());
    }
    CHECK((backend->run({.positions = at, .budget = whole.hits.size()}, kTunedPipeline).hits ==
           whole.hits));
}

TEST_CASE("slices of a search add up to the whole", "[pipeline]") {
    const auto backend = preparedBackend(parsePattern("4x4").pattern);
    const std::vector<Hit> whole = backend->run({.positions = kRich}, kTunedPipeline).hits;
    REQUIRE(whole.size() == 331);
    std::vector<Hit> joined;
    constexpr u64 kStep = kSearchKeyCount / 7 + 12345;
    for (u64 begin = 0; begin < kSearchKeyCount; begin += kStep) {
        const Batch batch{.positions = kRich, .keys = {begin, begin + kStep}};
        const std::vector<Hit> part = backend->run(batch, kTunedPipeline).hits;
        joined.insert(joined.end(), part.begin(), part.end());
    }
    sortHits(joined);
    CHECK((joined == whole));
}

TEST_CASE("a redraw makes one 2x2 and spoils another", "[pipeline]") {
    const Pattern pattern = parsePattern("2x2").pattern;
    const auto backend = preparedBackend(pattern);
    const auto found = [&](u64 seed, const Pipeline& mode) {
        const Batch batch{.positions = std::span(kRich).subspan(1, 1),
                          .keys = sliceAround(pattern, seed)};
        return std::ranges::count(seedsOf(backend->run(batch, mode)), seed);
    };
    for (const Pipeline& mode : kBenchmarkModes) {
        CHECK(found(46661050594252, mode) == 1);
        CHECK(found(106162590635998, mode) == 0);
    }
}

TEST_CASE("counts and lists agree with the plain list around redrawn inputs", "[pipeline]") {
    const auto text = GENERATE(as<std::string>(), "#", "##", "#.", ".#/#.", "..#/...");
    const Pattern pattern = parsePattern(text).pattern;
    const Placement placed{pattern.view(), {0, 0}};
    const auto backend = preparedBackend(pattern);
    u64 corrections = 0;
    u64 matches = 0;
    for (const u64 seed : seedsDecidedByRedraw(placed)) {
        const u64 input = seed + placed.term(0);
        const u64 key = searchKey(rootOf(input), middleOf(input));
        Batch batch{.positions = {&placed.at, 1}, .keys = {key, key + 1}};
        const std::vector<Hit> expected = backend->run(batch, kPlainPipeline).hits;
        CAPTURE(text, seed);
        CHECK((backend->run(batch, kTunedPipeline).hits == expected));

        batch.goal = Goal::counts;
        i64 count = 0;
        u64 smallest = kNoSeed;
        for (const Hit& share : backend->run(batch, kTunedPipeline).hits) {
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
