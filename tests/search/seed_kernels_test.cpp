// The kernels that search all seeds at a group of sites, against a plain search of every middle and
// top.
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

TEST_CASE("a group has the seeds that its sites have alone") {
    std::mt19937_64 random(53);
    const auto device = makeDevice(16);
    const std::array<std::tuple<ScoreBy, const char*, u32>, 5> scores = {
        {{ScoreBy::chunks, "ring", 39},
         {ScoreBy::blocks, "ring", 10'000},
         {ScoreBy::chunks, "17x17", 53},
         {ScoreBy::chunks, "9x7", 19},
         {ScoreBy::chunks, "#..#.###/.##.####/####.#.#/##.#####", 11}}};
    constexpr i32 kLast = std::numeric_limits<i32>::max();
    size_t seeds = 0;
    u32 membersWithSeeds = 0;
    for (u32 round = 0; round < sampled(5, 20); ++round) {
        const auto [by, mask, least] = scores.at(round % scores.size());
        const SlimeRule rule(round % 2 == 0 ? kUsualSlimeSeed : i32(random()));
        const Position near{i32(random() % 64) - 32, i32(random() % 64) - 32};
        const Position corner =
            std::array{near, randomPositions(random(), 1).front(), Position{kLast - 3, kLast - 3}}
                .at(round % 3);
        const u64 bits = random();
        const u32 members = round < 2 ? kWholeSquare : u32(bits & bits >> 32) % kWholeSquare + 1;
        const SeedCase test{
            "", scoreOf(by, mask), rule, {corner, rootOf(random()), members}, least};
        const auto tables = ScoreTables::of(test.score);
        const auto finder = device->bestSeedFinder(*tables, rule);
        const std::vector<ScoredSeed> alone =
            test.seedsOfEachMemberBy(*finder, kernelNamed("plain-seeds"));
        CAPTURE(round);
        CHECK((test.seedsBy(*finder, kernelNamed("walk-seeds")) == alone));
        seeds += alone.size();
        for (const ScoredSeed& found : alone) membersWithSeeds |= 1U << found.at.member;
    }
    CHECK(seeds > 10'000);
    CHECK(membersWithSeeds == kWholeSquare);
}

TEST_CASE("planted seeds come back at every member, with a redraw and without") {
    std::mt19937_64 random(51);
    const auto device = makeDevice();
    for (u32 round = 0; round < 64; ++round) {
        const SlimeRule rule(round / 2 % 3 == 0 ? kUsualSlimeSeed : i32(random()));
        const u32 member = round / 2 % kSquareSites;
        const u32 others = round < 32 ? 0 : 1U << random() % kSquareSites;
        RootJob job{randomPositions(random(), 1).front(), 0, others | 1U << member};
        const auto termOf = [site = job.siteOf(member)](i32 cell) {
            return termX(addWrapping(site.x, cell / 17 - 8)) +
                   termZ(addWrapping(site.z, cell % 17 - 8));
        };
        // A corner of the frame is outside the frames of most other members.
        const u64 gaining = termOf(std::array{0, 16, 17 * 16, 17 * 17 - 1, 144}.at(round % 5));
        u64 seed = random() & kSeedMask;
        for (u32 root = rootOf(seed); round % 2 == 1 && !gains(rule, seed + gaining); ++root)
            seed = (inputWithFirstState(rule, redrawnState(rule, root, 3)) - gaining) & kSeedMask;
        job.root = rootOf(seed);
        // The mask is the seed's own slime chunks, so it passes no bound with anything to spare.
        std::vector<Cell> cells;
        for (i32 i = 0; i < 17 * 17; ++i)
            if (rule.isSlime(seed + termOf(i))) cells.push_back({i / 17, i % 17});
        const auto least = u32(cells.size());
        const SeedCase test{
            "", {ScoreBy::chunks, Pattern(cells, {}), {17, 17}, 0}, rule, job, least};
        const auto tables = ScoreTables::of(test.score);
        const std::vector<ScoredSeed> found =
            test.seedsBy(*device->bestSeedFinder(*tables, rule), kernelNamed("walk-seeds"));
        CAPTURE(round, seed);
        CHECK(std::ranges::count(found, ScoredSeed{{0, member}, least, seed}) == 1);
    }
}

TEST_CASE("the best farms near 0,0 come back from every member of a square, at their own score") {
    const auto [by, seed, site, score] = GENERATE(table<ScoreBy, i64, Position, u32>({
        {ScoreBy::blocks, -9159287178363996418, {-1, -29}, 15'573},
        {ScoreBy::chunks, -6242549838049562096, {1, 47}, 63},
    }));
    const u64 low = u64(seed) & kSeedMask;
    std::vector<RootJob> jobs;
    for (u32 member = 0; member < kSquareSites; ++member) {
        const Position offset = RootJob{}.siteOf(member);
        jobs.push_back({{site.x - offset.x, site.z - offset.z}, rootOf(low), kWholeSquare});
    }
    const auto tables = ScoreTables::of(scoreOf(by, "ring"));
    const std::unique_ptr<Device> device = makeDevice();
    const SeedResult found =
        device->bestSeedFinder(*tables, SlimeRule())->run({jobs, score, kernelNamed("walk-seeds")});
    for (u32 member = 0; member < kSquareSites; ++member)
        CHECK(std::ranges::count(found.seeds, ScoredSeed{{member, member}, score, low}) != 0);
}

// Cells with one input stay together, so every middle has an arc with all of them.
TEST_CASE("the walk loses no middle where its counts would overflow", "[host]") {
    const auto [together, least] =
        GENERATE(table<u32, u32>({{192, 60}, {192, 1}, {150, 20}, {400, 300}, {400, 100}, {3, 3}}));
    const auto tables = ScoreTables::of(scoreOf(ScoreBy::chunks, "ring"));
    const SeedSearch search{tables.get(), nullptr, 0, SlimeRule(), least};
    const MiddleWalk walk(search.rule);
    WalkCells cells{};
    for (u32 i = 0; i < together; ++i)
        walk.add<OneThread>(cells, CellAngle::of(search.rule, 0x123456789ABC), 1, 1);
    for (u32 slot = 0; slot < cells.count(); ++slot) walk.place(cells, slot);
    REQUIRE(cells.count() >= cells.leastFor(search));
    std::set<u32> middles;
    for (u32 i = 0; i < walk.count(); ++i)
        walk.forPassing(i, cells, cells.leastFor(search),
                        [&](u32 middle) { middles.insert(middle); });
    CHECK(middles.size() == kMiddleCount);
    CHECK(*middles.rbegin() == kMiddleCount - 1);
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
