// The farm kernels against the reference.
#include <hwy/targets.h>

#include "search/scan/halved_terms.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/random_farms.h"

namespace slime::test {
namespace {

TEST_CASE("every kernel gives the reference's sites, for random scores and areas") {
    const auto device = makeDevice(16);
    std::mt19937_64 random(40);
    u64 sites = 0;
    for (u32 round = 0; round < 50; ++round) sites += checkRandomFarm(*device, random, 12'000);
    CHECK(sites > 10'000);
}

TEST_CASE("every instruction set scores alike", "[host]") {
    const auto device = makeDevice();
    for (const FarmCase& test : builtInFarmCases()) {
        const std::vector<ScoredSpot> expected = test.referenceSites();
        CHECK(expected.size() > 50);
        for (i64 targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
            hwy::SetSupportedTargetsForTest(targets & -targets);
            CAPTURE(device->info().device);
            checkOnEveryKernel(*device, test, expected);
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

TEST_CASE("sites are found across the edges of sweeps and patches") {
    const ScanArea area = GENERATE(ScanArea{{{-1000, -3}, {1199, 2}}, 0, 2200, 6},
                                   ScanArea{{{5, -600}, {kTileSide + 9, 499}}, 0, 5, 1100, 2});
    const FarmCase test{
        "edges", FarmRules{ScoreBy::chunks, "15x15", 0, {}}.score(), SlimeRule(), {7}, area, 31};
    const std::vector<ScoredSpot> expected = test.referenceSites();
    CHECK(expected.size() > 200);
    checkOnEveryKernel(*makeDevice(), test, expected);
}

// The mask is all the slime that the bound sees, so the bound falls short by the chunk that gains.
TEST_CASE("a site that reaches its cutoff only by a redraw is found") {
    const SlimeRule rule;
    const auto isAtEnd = [](i32 offset, i32 last) { return offset < 4 || offset > last - 4; };
    const auto maskIn = [&](u64 seed, i32 x) {
        std::vector<Cell> cells;
        for (i32 i = 399; i >= 0; --i) {
            const Cell cell{i / 20, i % 20};
            if ((isAtEnd(cell.dx, 19) && isAtEnd(cell.dz, 19)) ||
                !rule.isSlime(seed + termX(x + cell.dx - 8) + termZ(cell.dz - 8)))
                continue;
            if (std::max(cell.dx, cell.dz) > 16 || (isAtEnd(cell.dx, 16) && isAtEnd(cell.dz, 16)))
                return std::vector<Cell>();
            cells.push_back(cell);
        }
        return cells;
    };
    for (u32 trial = 0;; ++trial) {
        const auto x = i32(1000 + trial / kGainingInputs);
        const u64 seed = gainingInputs(rule)[trial % kGainingInputs] - termX(x);
        const std::vector<Cell> cells = maskIn(seed, x);
        if (cells.size() < SquareBound::kLeastUseful) continue;
        const FarmCase test{"redraw",
                            {ScoreBy::chunks, Pattern(cells, {}), {17, 17}, 0},
                            rule,
                            {seed},
                            {{{x, 0}, {x, 0}}, 0, 1, 1},
                            u32(cells.size())};
        REQUIRE(ScoreTables::of(test.score)->cornerSlack == 0);
        REQUIRE(test.referenceSites().size() == 1);
        return checkOnEveryKernel(*makeDevice(), test, test.referenceSites());
    }
}

TEST_CASE("a wide area's stretches have the sites that its patches have", "[gpu]") {
    const FarmCase test{"wide",
                        FarmRules{ScoreBy::chunks, "disc", 0, {}}.score(),
                        SlimeRule(GENERATE(kUsualSlimeSeed, -424242)),
                        {GENERATE(u64{8}, ~u64{0})},
                        {{{-70'001, -3}, {kTileSide - 3, 1096}}, 0, kTileSide, 1100, 2},
                        43};
    const auto device = makeDevice();
    const auto tables = ScoreTables::of(test.score);
    const auto finder = device->siteFinder(*tables, test.rule);
    const std::vector<ScoredSpot> expected = test.sitesBy(*finder, kernelNamed("patch-farm"));
    CHECK(expected.size() > 1000);
    CHECK((test.sitesBy(*finder, kernelNamed("stretch-farm")) == expected));
}

TEST_CASE("halved terms tell a first draw that is a multiple of ten, or is redrawn", "[host]") {
    std::mt19937_64 random(42);
    u32 multiples = 0;
    u32 wrong = 0;
    for (u32 round = 0; round < 100'000; ++round) {
        const SlimeRule rule(round % 2 == 0 ? kUsualSlimeSeed : i32(random()));
        const Position at{i32(random()), i32(random())};
        const u64 redrawn = inputWithFirstState(rule, kSeedMask - random() % (1 << 20));
        const u64 seed = round % 50 < 2 ? redrawn - termX(at.x) - termZ(at.z) : random();
        const HalvedRow row = HalvedRow::of(rule, seed, at.z);
        const u32 sum = row.low + halvedTermX(seed, at.x);
        const u32 angle = angleOfSum(rule, sum, sum < row.low ? row.angleWithCarry : row.angle,
                                     stateOfLowestBit(rule, seed, at.x));
        const i32 mark = markOf(angle);
        const bool isRedrawn = rule.firstDraw(seed + termX(at.x) + termZ(at.z)) >= kLeastRedrawn;
        wrong += u32{(traceOf(angle) >= kLeastRedrawnTrace) != isRedrawn};
        const bool isMultiple = rule.firstDraw(seed + termX(at.x) + termZ(at.z)) % 10 == 0;
        multiples += u32{isMultiple};
        wrong += u32{(mark >= kLeastSlimeMark) != isMultiple || (mark & 1 << 30) != 0};
    }
    CHECK(multiples > 9000);
    CHECK(wrong == 0);
}

TEST_CASE("the bound's bytes lose no square, however full", "[host]") {
    std::mt19937 random(41);
    u32 lost = 0;
    u32 rejected = 0;
    for (u32 round = 0; round < 300; ++round) {
        const auto least = u32(random() % 200);
        const auto fullest = u32(1 + random() % 16);
        const SquareBound bound(least);
        std::array<u32, 4> sums{};
        u32 alarm = 0;
        std::vector<ColumnSums> columns;
        for (size_t step = 0; step < 40; ++step) {
            const auto word = [&] {
                return u32(random() % (fullest + 1) * 0x01010100 + random() % (fullest + 1));
            };
            const ColumnSums column =
                columns.emplace_back(ColumnSums::of(word(), word(), word(), word(), word()));
            const u32 flags = bound.guarded(
                bound.advance(column, 0, sums[0], sums[1], sums[2], sums[3]), column.five, alarm);
            for (u32 shift = 0; shift < 32 && step >= 4; shift += 8) {
                u32 sum = 0;
                for (size_t back = 0; back < 5; ++back)
                    sum +=
                        (back % 4 == 0 ? columns[step - back].three : columns[step - back].five) >>
                            shift &
                        255;
                if ((flags >> shift & 1) == 0) ++(sum >= least ? lost : rejected);
            }
        }
    }
    CHECK(lost == 0);
    CHECK(rejected > 5000);
}

}  // namespace
}  // namespace slime::test
