// The row join's arithmetic on the host, and the join itself against the search of each job.
#include "search/census/row_join.h"

#include <algorithm>
#include <limits>
#include <random>

#include "core/where.h"
#include "cpu/census/redraw_lines.h"
#include "search/gaining_inputs.h"
#include "support/catch.h"
#include "support/devices.h"

namespace slime::test {
namespace {

constexpr u32 shareOfCircle(double share) { return u32(share * 4294967296.0); }

RowAngles anglesOfRow(u32 root, i32 x) {
    RowAngles row{};
    for (u32 cell = 0; cell < kRowCells; ++cell)
        row[cell] = CellAngle::of(SlimeRule(), root + leadInRow(x, cell));
    return row;
}

// By middle, from the boxes.
std::vector<u32> entriesOf(const RowAngles& row, u32 arc) {
    const FilterTables& tables = filterTables(joinRule(), arc);
    std::vector<u32> entries(kMiddleCount);
    for (u32 tail = 0; tail < kTailCount; ++tail) {
        const u32 field = tail / Across::kStep % 16;
        if ((Across::runStarts(row, tail - field * Across::kStep) >> field & 1) == 0) continue;
        for (u64 heads = likelyHeads(row, tail, tables) & cornerHeads(row, tail); heads != 0;
             heads &= heads - 1) {
            Box box{};
            const u32 size = fitBox(row, middleAt(tail, u32(std::countr_zero(heads))), arc, box);
            for (u32 i = 0; i < size; ++i) {
                const u32 entry = box.entryAt(i, box.reciprocal());
                if (std::exchange(entries[middleWithKey(Entry::keyOf(entry))], entry) != 0)
                    FAIL("listed twice");
            }
        }
    }
    return entries;
}

// Written from the definition of an angle, without the join's arithmetic.
bool rowsFit(u64 seed, Position at, std::initializer_list<u32> rows, u32 arc) {
    const auto angleAt = [&](i32 dx, u32 row) {
        return angleOf(SlimeRule(),
                       seed + termX(addWrapping(at.x, dx)) + termZ(addWrapping(at.z, i32(row))));
    };
    const u32 first = angleAt(0, *rows.begin());
    AngleWindow window(arc);
    for (const u32 row : rows)
        for (i32 dx = 0; dx < 5 && !window.empty(); ++dx)
            window.keepOnArc(angleAt(dx, row) - first);
    return !window.empty();
}

u64 seedWithInput(u64 input, Position at, u32 row) {
    return input - termX(at.x) - termZ(addWrapping(at.z, i32(row)));
}

TEST_CASE("a row's list holds exactly the middles that fit", "[host]") {
    const u32 arc = GENERATE(u32{kSlimeArc}, shareOfCircle(0.3));
    std::mt19937_64 random(arc);
    u64 listed = 0;
    u64 wrong = 0;
    for (int trial = 0; trial < 16; ++trial) {
        const Position at{i32(random()), 0};
        const u32 root = rootOf(random());
        const std::vector<u32> entries = entriesOf(anglesOfRow(root, at.x), arc);
        for (u32 middle = 0; middle < kMiddleCount; ++middle) {
            listed += u64{entries[middle] != 0};
            wrong += u64{rowsFit(seedWithInput(root + (u64{middle} << kRootBits), at, 0), at, {0},
                                 arc) != (entries[middle] != 0)};
        }
    }
    CHECK(listed > 100);
    CHECK(wrong == 0);
}

// So that a third row often fits.
constexpr u32 kWideArc = shareOfCircle(0.49);

struct JoinTrial {
    i32 x;
    Band band;
    u32 root;
    u32 zClass;
    Roles roles;
    u32 arc;

    // Adds the middles at which the two rows fit, and those of them that the join gets wrong.
    void check(const Strand& strand, u64& fitting, u64& wrong) const {
        const u32 heldRoot = rootOf(root + strand.leads[roles.held]);
        const std::vector<u32> held = entriesOf(anglesOfRow(heldRoot, x), arc);
        const std::vector<u32> streamed =
            entriesOf(anglesOfRow(rootOf(root + strand.leads[roles.streamed]), x), arc);
        const auto tables = std::make_unique<JoinTables>();
        for (const u32 entry : held)
            if (entry != 0)
                tables->add(entry, band.slots(), Entry::surplusAt(arc),
                            [](u32& word, u32 bits) { word |= bits; });
        const std::array<u64, kRowCells> across = {0, leadInRow(x, 1), leadInRow(x, 2),
                                                   leadInRow(x, 3), leadInRow(x, 4)};
        const Join join = Join::of(root, strand, strand.slots, roles, band, zClass);
        CHECK(std::popcount(join.steps) == std::popcount(strand.slots));
        for (u32 middle = 0; middle < kMiddleCount; ++middle) {
            for (u32 steps = held[middle] == 0 ? 0 : join.steps; steps != 0; steps &= steps - 1) {
                const auto step = u32(std::countr_zero(steps));
                const Position at{x, join.zAt(step)};
                const u64 seed = seedWithInput(join.firstInput(heldRoot, middle, step), at, 0);
                if (!rowsFit(seed, at, {roles.held, roles.streamed}, arc)) continue;
                ++fitting;
                const u32 entry =
                    streamed[middleOf(seed + termX(x) +
                                      termZ(addWrapping(at.z, i32(roles.streamed))))] +
                    join.shift;
                const u32 key = Entry::keyOf(entry);
                const bool isFound = tables->mayMeet(entry, rotateRight) &&
                                     (tables->stepsWithPartner(key) >> step & 1) != 0 &&
                                     middleWithKey(key + step) == middle;
                wrong += u64{!isFound ||
                             join.thirdRowFits(across.data(), heldRoot, middle, step, kWideArc) !=
                                 rowsFit(seed, at, {roles.third, roles.held}, kWideArc)};
            }
        }
    }
};

TEST_CASE("a join passes every pair of rows that fits, whatever their roles", "[host]") {
    const u32 arc = GENERATE(u32{kSlimeArc}, shareOfCircle(0.28));
    const u32 upper = GENERATE(0U, 1U, 2U, 3U);
    const u32 goesNorth = GENERATE(0U, 1U);
    std::mt19937_64 random(arc + 2 * upper + goesNorth);
    u64 fitting = 0;
    u64 wrong = 0;
    // Most lists are empty.
    for (u32 trial = 0; trial < 200 && fitting <= 100; ++trial) {
        const Band band{trial % 2 == 0 ? i32(random()) : kFirstWorldChunk,
                        kBandHeight - u32(random() % 500'000)};
        const Roles roles{upper + goesNorth, upper + 1 - goesNorth,
                          (upper + 2 + trial % 3) % kJoinRows};
        const JoinTrial join{i32(random()), band, rootOf(random()), u32(random()) % kZClassCount,
                             roles,         arc};
        u64 slots = 0;
        forEachStrand(band, join.zClass, [&](const Strand& strand) {
            slots += strand.slots;
            join.check(strand, fitting, wrong);
        });
        CHECK(slots == (u64{1} << band.slotsOf(join.zClass)) - 1);
    }
    CHECK(fitting > 100);
    CHECK(wrong == 0);
}

TEST_CASE("the shortest list is streamed, and none that is not there", "[host]") {
    const Roles roles = chooseRoles({900, 4000, 30, 700, kUnknownLength});
    CHECK((roles.held == 3 && roles.streamed == 2 && roles.third == 0));
    const Roles forced = chooseRoles({1, kUnknownLength, 9000, 9000, kUnknownLength});
    CHECK((forced.held == 2 && forced.streamed == 3 && forced.third == 0));
}

std::vector<Hit> candidatesOfEachJob(const TestSolver& solver, std::span<const Column> columns,
                                     u64& jobs) {
    std::vector<Hit> hits;
    for (const Column& column : columns) {
        const Where where(Region::between(column.north, column.at(column.height - 1)), true);
        for (u32 row = 0; row < column.height;) {
            const Batch part = where.batch(row, 1U << 20);
            const BatchResult result = solver.run(part, {.goal = Goal::candidates});
            for (const Hit& hit : result.hits)
                hits.push_back({hit.seed, column.first + row + hit.index});
            jobs += result.jobs;
            row += part.size();
        }
    }
    return hits;
}

TEST_CASE("the row join keeps every candidate at a widened arc", "[gpu]") {
    constexpr i32 kLastZ = std::numeric_limits<i32>::max();
    constexpr u32 kWorld = kLastWorldChunk - kFirstWorldChunk - 3;
    const auto [pattern, share, x, columnCount, top, height] =
        GENERATE_COPY(table<std::string, double, i32, u32, i32, u32>({
            // Both borders, and every z between them at which the game's arithmetic wraps.
            {"5x5", 0.3, 50122 - 29 * 65536, 6, kFirstWorldChunk, kWorld},
            {"5x5", 0.36, 1766 + 24 * 65536, 5, -500'000, 1'234'567},
            {"5x5", 0.38, 1766, 2, kLastZ - 1'100'000, 1'100'001},
            {"5x5", 0.36, 1766, 2, -kLastZ - 1, kBandHeight},
            {"5x5", 0.38, 1766, 2, 1'073'000'000, 1'500'000},
            {"6x5", 0.44, 50122, 2, 0, 2'000'001},
            {"5x6", 0.44, 1766, 2, -2'000'000, 4'000'000},
        }));
    // The columns shorten as a circle's do.
    std::vector<Column> columns;
    columns.reserve(columnCount);
    for (u32 i = 0; i < columnCount; ++i) {
        columns.push_back({{x + i32(i * kXClassCount), top + i32(i * 7001)},
                           height - i * 20'011,
                           Batch{.columns = columns}.size()});
    }
    const TestSolver solver(parsePattern(pattern).pattern, shareOfCircle(share));
    const auto joiner =
        solver.device->rowJoiner(parsePattern(pattern).pattern, shareOfCircle(share));
    u64 jobs = 0;
    const std::vector<Hit> expected = candidatesOfEachJob(solver, columns, jobs);
    const BatchResult joined = joiner->run(columns, Goal::candidates, kComparisonBudget);
    CAPTURE(pattern, top, jobs, expected.size(), joined.hits.size());
    REQUIRE_FALSE(joined.overBudget);
    CHECK(expected.size() > 20);
    CHECK(joined.jobs == jobs);
    CHECK((joined.hits == expected));
    CHECK(joiner->run(columns, Goal::candidates, 1).overBudget);
}

// A CPU cannot search every job of a tall column, so it takes some z classes, each with all its
// slots.
void checkSomeZClasses(const std::string& pattern, double share, i32 x, i32 top, u32 height,
                       u32 every) {
    const std::array columns = {
        Column{{x, top}, height, 0},
        Column{{x + i32{kXClassCount}, top + 7008}, height - 20'011, height}};
    const TestSolver solver(parsePattern(pattern).pattern, shareOfCircle(share));
    const auto joiner =
        solver.device->rowJoiner(parsePattern(pattern).pattern, shareOfCircle(share));
    std::vector<Hit> joined = joiner->run(columns, Goal::candidates, kComparisonBudget).hits;
    Batch sample;
    std::vector<u32> indices;
    for (const Column& column : columns) {
        for (u32 row = 0; row < column.height; row += every) {
            sample.positions.push_back(column.at(row));
            indices.push_back(column.first + row);
        }
    }
    std::vector<Hit> expected = solver.run(sample, {.goal = Goal::candidates}).hits;
    for (Hit& hit : expected) hit.index = indices[hit.index];
    std::erase_if(joined,
                  [&](const Hit& hit) { return !std::ranges::binary_search(indices, hit.index); });
    CAPTURE(pattern, top, expected.size(), joined.size());
    CHECK(expected.size() > 20);
    CHECK((joined == expected));
    CHECK(joiner->run(std::span(columns).first(1), Goal::candidates, 1).overBudget);
}

TEST_CASE("the row join keeps the candidates of a light x class", "[host]") {
    checkSomeZClasses("5x5", 0.45, 4672, -700'000, 1'500'000, 4);
}

TEST_CASE("the row join keeps the candidates of a heavy x class", "[host][slow]") {
    checkSomeZClasses("5x5", 0.36, 1766 + 24 * 65536, kFirstWorldChunk, 3'749'994, 16);
    checkSomeZClasses("5x5", 0.4, 1766, std::numeric_limits<i32>::max() - 1'100'000, 1'100'001, 16);
}

TEST_CASE("the CPU's filter on the lines of a redraw loses none", "[host]") {
    const u32 length = GENERATE(3U, 4U, 5U);
    const bool isX = GENERATE(true, false);
    const Axis axis{isX, -70'001, 60'000, length};
    u64 found = 0;
    for (const u64 input : gainingInputs(SlimeRule()).first(12)) {
        std::vector<std::pair<i32, u32>> expected;
        for (u64 chunk = 0; chunk < axis.chunks(); ++chunk)
            axis.forEachLine(SlimeRule(), input, chunk,
                             [&](Line line) { expected.emplace_back(line.start, line.offset); });
        CHECK(std::ranges::equal(cpu::linesAlong(axis, SlimeRule(), input), expected, {},
                                 [](Line line) { return std::pair(line.start, line.offset); }));
        found += expected.size();
    }
    CHECK(found > 100);
}

TEST_CASE("the redraw route over a region finds what the check of each position finds") {
    const auto [pattern, northWest, southEast] = GENERATE(table<std::string, Position, Position>({
        {"4x4", {1210150, -401020}, {1210170, -400990}},
        {"4x4", {576177, 946520}, {576177, 946520}},
        {"3x2", {-3, 7}, {2, 11}},
    }));
    const DrawnPattern drawn = parsePattern(pattern);
    const auto device = makeDevice();
    const Batch list = Where(Region::between(northWest, southEast)).list(0, 1000);
    const auto total = [&](bool withRedraws) {
        i64 count = 0;
        for (const Hit& hit :
             device->solver(drawn.pattern, SlimeRule(), {.withRedraws = withRedraws})
                 ->run(list, {.goal = Goal::counts})
                 .hits)
            count += hit.count;
        return count;
    };
    const std::vector<Match> found = device->redrawFinder(drawn.pattern, SlimeRule())
                                         ->run({gainingInputs(SlimeRule()), northWest, southEast});
    CHECK(!found.empty());
    CHECK(std::ssize(found) == total(true) - total(false));
    for (const Match& match : found)
        CHECK(showsPattern(Placement{PatternView::of(drawn.pattern, SlimeRule()), match.at},
                           match.seed));
}

TEST_CASE("the redraw route finds a known block in a region of 1e11 positions") {
    const Position at = GENERATE(Position{1210170, -401013}, Position{576177, 946520});
    const Pattern pattern = parsePattern("4x4").pattern;
    const TestSolver solver(pattern);
    const u64 seed = solver.run({{at}}).hits.at(0).seed;
    const Placement placed{PatternView::of(pattern, SlimeRule()), at};
    const u64 input = (seed + placed.term(firstGainingCell(placed, seed))) & kSeedMask;
    const std::vector<Match> found =
        solver.device->redrawFinder(pattern, SlimeRule())
            ->run({{&input, 1}, {at.x - 100'000, at.z - 300'000}, {at.x + 200'000, at.z + 50'000}});
    CHECK(std::ranges::count(found, Match{at, seed}) == 1);
}

}  // namespace
}  // namespace slime::test
