// The kernels that search all seeds at a site, against a plain search of every middle and top.
#include <random>
#include <set>

#include "search/best_seeds/heat.h"
#include "search/best_seeds/rich_roots.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/sample.h"
#include "support/seed_cases.h"
#include "tasks/best_seeds/root_worker.h"

namespace slime::test {
namespace {

size_t middlesIn(const std::vector<ScoredSeed>& seeds) {
    std::set<u32> middles;
    for (const ScoredSeed& found : seeds) middles.insert(middleOf(found.seed));
    return middles.size();
}

TEST_CASE("a search in steps of several blocks finds a seed at its exact score") {
    constexpr u64 kSeed = 2782895088826;
    FarmRules rules{ScoreBy::blocks, "ring", 24, {}};
    rules.spawning.floors =
        GENERATE(std::vector{-63, -60}, std::vector{-63, -60, -57, -30, 0, 9, 39});
    const RootSearch search(rules, nullptr);
    REQUIRE(search.tables->scale > 1);
    const u32 exact = Recounter(rules).scoreAt(kSeed, {0, 0});
    const RootJob job{{0, 0}, rootOf(kSeed)};
    const std::unique_ptr<Device> device = makeDevice();
    const std::vector<ScoredSeed> found =
        search
            .find(*device->bestSeedFinder(*search.tables, rules.rule),
                  {{&job, 1}, exact, search.kernel})
            .seeds;
    const auto row = std::ranges::find(found, kSeed, &ScoredSeed::seed);
    REQUIRE(row != found.end());
    CHECK((row->score >= exact && row->score < exact + exact / 100));
}

TEST_CASE("the bounds lose nothing where thousands of middles reach the score") {
    const auto [by, mask, least, slimeSeed] =
        GENERATE(take(sampled(2), table<ScoreBy, const char*, u32, i32>({
                                      {ScoreBy::chunks, "##.#/.###/####/#.##/####", 8, -77},
                                      {ScoreBy::chunks, "ring", 38, kUsualSlimeSeed},
                                      {ScoreBy::blocks, "ring", 9700, kUsualSlimeSeed},
                                      {ScoreBy::chunks, "9x7", 19, 0x55555555},
                                      {ScoreBy::chunks, "20x18", 58, 123456},
                                  })));
    CAPTURE(mask, least);
    SeedCase test{"", scoreOf(by, mask), SlimeRule(slimeSeed), {{-1874990, 77123}, 0}, least};
    test.job.root =
        RichRoots(siteCellsOf(*ScoreTables::of(test.score)), test.rule).at(test.job.site)[999];
    const std::vector<ScoredSeed> expected = test.plainSeeds();
    // The reference is slow to count blocks, and far more middles pass their bounds.
    CHECK(middlesIn(expected) > (by == ScoreBy::blocks ? 200 : 1000));
    checkOnEveryKernel(*makeDevice(16), test, expected);
}

TEST_CASE("planted seeds come back, with a redraw and without, for any slime seed") {
    std::mt19937_64 random(51);
    const auto device = makeDevice();
    for (u32 round = 0; round < 40; ++round) {
        const SlimeRule rule(round % 4 == 0 ? kUsualSlimeSeed : i32(random()));
        const Position site = randomPositions(random(), 1).front();
        u64 seed = random() & kSeedMask;
        for (u32 root = rootOf(seed);
             round % 2 == 1 && !gains(rule, seed + termX(site.x) + termZ(site.z)); ++root)
            seed = (inputWithFirstState(rule, redrawnState(rule, root, 3)) - termX(site.x) -
                    termZ(site.z)) &
                   kSeedMask;
        // The mask is the seed's own slime chunks, so it passes no bound with anything to spare.
        std::vector<Cell> cells;
        for (i32 i = 0; i < 17 * 17; ++i)
            if (rule.isSlime(seed + termX(addWrapping(site.x, i / 17 - 8)) +
                             termZ(addWrapping(site.z, i % 17 - 8))))
                cells.push_back({i / 17, i % 17});
        const auto least = u32(cells.size());
        const SeedCase test{"",
                            {ScoreBy::chunks, Pattern(cells, {}), {17, 17}, 0},
                            rule,
                            {site, rootOf(seed)},
                            least};
        const auto tables = ScoreTables::of(test.score);
        const std::vector<ScoredSeed> found =
            test.seedsBy(*device->bestSeedFinder(*tables, rule), kernelNamed("walk-seeds"));
        CAPTURE(round, seed);
        CHECK(std::ranges::count(found, ScoredSeed{0, least, seed}) == 1);
    }
}

TEST_CASE("a root whose counts might not fit a byte is searched in full") {
    const MiddleWalk walk{SlimeRule()};
    WalkCells sorted{};
    sorted.count = 200;
    CHECK(walk.flagsOf(0, sorted, 72, WindowCounts::ofBin) == ~u64{0});
}

TEST_CASE("roots come richest first, and the hunt's rater agrees on which are rich") {
    checkRootRater(*makeDevice());
}

// The seeds are random, and the count is the reference's.
TEST_CASE("the slime count of a hot line varies more than that of a cold one", "[host]") {
    const Along along = GENERATE(Along::x, Along::z);
    ThreadPool pool(2);
    const std::vector<i32> ranked = byFallingHeat(along, -5000, 10'000, SlimeRule(), pool, Stop());
    const auto varianceAt = [&](i32 middle) {
        constexpr u32 kSeeds = 40'000;
        const Recounter line(scoreOf(ScoreBy::chunks, along == Along::x ? "15x1" : "1x15"),
                             SlimeRule());
        std::mt19937_64 random(52);
        double squares = 0;
        for (u32 i = 0; i < kSeeds; ++i)
            squares += std::pow(line.scoreAt(random(), {middle, middle}) - 1.5, 2);
        return squares / kSeeds;
    };
    const double usual = varianceAt(ranked[5000]);
    CHECK(varianceAt(ranked.front()) > 1.05 * usual);
    CHECK(varianceAt(ranked.back()) < 0.95 * usual);
}

}  // namespace
}  // namespace slime::test
