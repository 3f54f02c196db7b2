// The row join's arithmetic on the host, and the join itself against the search of each job.
#include "search/census/row_join.h"

#include <algorithm>
#include <bitset>
#include <limits>
#include <map>
#include <random>

#include "core/where.h"
#include "cpu/census/join_stages.h"
#include "cpu/census/redraw_lines.h"
#include "search/gaining_inputs.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/sample.h"

namespace slime::test {
namespace {

constexpr u32 shareOfCircle(double share) { return u32(share * 4294967296.0); }

// Written from the definition of an angle, without the join's arithmetic.
std::vector<u16> plainTails(u32 root, i32 x, i32 width, u32 arc) {
    std::vector<u16> tails;
    for (u32 tail = 0; tail < kTailCount; ++tail) {
        for (u64 head = 0; head < kHeadCount; ++head) {
            const u64 seed = root + ((tail + head * kTailCount) << kRootBits) - termX(x);
            const auto angleAt = [&](i32 dx) {
                return angleOf(SlimeRule(), seed + termX(addWrapping(x, dx)));
            };
            AngleWindow window(arc);
            for (i32 dx = 1; dx < width && !window.empty(); ++dx)
                window.keepOnArc(angleAt(dx) - angleAt(0));
            if (window.empty()) continue;
            tails.push_back(u16(tail));
            break;
        }
    }
    return tails;
}

TEST_CASE("a row's set holds exactly the tails that fit", "[host]") {
    const u32 arc = GENERATE(u32{kSlimeArc}, shareOfCircle(0.3));
    const i32 width = GENERATE(5, 6);
    std::mt19937_64 random(arc);
    const auto set = std::make_unique<TailSet>();
    u64 listed = 0;
    for (int trial = 0; trial < 10; ++trial) {
        const auto x = i32(random());
        const u32 root = rootOf(random());
        const u32 size =
            cpu::writeTailSet(root, {x, u32(width)}, filterTables(joinRule(), arc), arc, *set);
        std::vector<u16> tails(set->tails.begin(), set->tails.begin() + size);
        std::ranges::sort(tails);
        CHECK(tails == plainTails(root, x, width, arc));
        listed += size;
    }
    CHECK(listed > 100);
}

TEST_CASE("the row roots of one box have the same angles between their cells", "[host]") {
    const BlockRow cells = GENERATE(BlockRow{0, 5}, BlockRow{50122, 6}, BlockRow{-1'234'567, 5});
    std::map<u32, std::vector<u32>> shapeOfBox;
    u32 roots = 0;
    u32 wrong = 0;
    for (u32 root = 0; root < kRootCount; ++root) {
        u32 even = 0;
        while (even < kRowCells && SlimeRule().isEven(root + cells.lead(even))) ++even;
        if (even < kRowCells) continue;
        std::vector<u32> shape;
        for (u32 cell = 0; cell < kRowCells; ++cell) {
            const CellAngle angle = cells.angle(root, cell);
            shape.insert(shape.end(), {angle.offset, angle.base - cells.angle(root, 0).base});
        }
        wrong += u32{shapeOfBox.try_emplace(boxOfRoot(root, cells), shape).first->second != shape};
        ++roots;
    }
    CHECK(wrong == 0);
    CHECK(shapeOfBox.size() < roots * 9 / 10);
}

struct JoinTrial {
    Band band;
    u32 root;
    u32 zClass;
    // One for each row, filled at random.
    std::vector<TailSet> sets = std::vector<TailSet>(kJoinRows);
    std::array<std::bitset<kTailCount>, kJoinRows> members = {};

    void fill(std::mt19937_64& random) {
        for (u32 row = 0; row < kJoinRows; ++row) {
            for (u32 tail = 0; tail < kTailCount; ++tail) {
                if (random() % 2 != 0) continue;
                members[row].set(tail);
                TailSet::mark(sets[row].orders, tail, [](u32& word, u32 bits) { word |= bits; });
            }
        }
    }

    u32 wrongAnswers(const Strand& strand, u32 number, u32 tail) const {
        u32 next = 0;
        const Pairing pairing =
            Pairing::of(root, zClass, strand, kJoinRows, [&](u32) { return next++; });
        u32 wrong = 0;
        for (u32 slots = strand.slots; slots != 0; slots &= slots - 1) {
            const u32 slot = lowestBit(slots);
            const i32 z = band.zAt(zClass, slot);
            const auto tailOf = [&](u32 row) {
                const u64 first =
                    root + (u64{firstTailOf(pairing, number, tail, slot)} << kRootBits);
                return middleOf(first + termZ(addWrapping(z, i32(row))) - termZ(z)) % kTailCount;
            };
            wrong += u32{tailOf(number) != tail};
            for (u32 other = 0; other + 1 < kJoinRows; ++other) {
                const u32 row = other + u32{other >= number};
                const u32 answer = RowProbe(pairing, 0, row, number).slotsWith(tail, sets.data());
                wrong += u32{((answer >> slot & 1) != 0) != members[row][tailOf(row)]};
            }
        }
        return wrong;
    }
};

TEST_CASE("a probe tells the slots at which its row has a tail, whichever row is the smallest",
          "[host]") {
    std::mt19937_64 random(3);
    u64 strands = 0;
    u64 wrong = 0;
    for (u32 trial = 0; trial < 100; ++trial) {
        JoinTrial join{{trial % 2 == 0 ? i32(random()) : kFirstWorldChunk,
                        kBandHeight - u32(random() % 500'000)},
                       rootOf(random()),
                       u32(random()) % kZClassCount};
        join.fill(random);
        u64 slots = 0;
        forEachStrand(join.band, join.zClass, [&](const Strand& strand) {
            slots += strand.slots;
            ++strands;
            for (u32 i = 0; i < 10; ++i)
                wrong += join.wrongAnswers(strand, i % kJoinRows, u32(random()) % kTailCount);
        });
        CHECK(slots == (u64{1} << join.band.slotsOf(join.zClass)) - 1);
    }
    CHECK(strands > 100);
    CHECK(wrong == 0);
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
            {"6x4", 0.3, 50122 - 29 * 65536, 4, kFirstWorldChunk, kWorld},
            {"5x4", 0.27, 1766, 3, -2'000'000, 4'000'000},
            {"7x4", 0.4, 50122, 2, 0, 2'000'001},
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

TEST_CASE("the row join takes a column with more survivors than the budget") {
    const Pattern block = parsePattern("5x5").pattern;
    const TestSolver solver(block);
    const auto joiner = solver.device->rowJoiner(block, kSlimeArc);
    const Column column{{-364'034, kFirstWorldChunk}, 3'749'994, 0};
    const BatchResult whole = joiner->run({&column, 1}, Goal::seeds, kComparisonBudget);
    const BatchResult inParts = joiner->run({&column, 1}, Goal::seeds, u64{2} * kTailCount);
    CHECK(whole.hits.size() == 14);
    CHECK_FALSE(inParts.overBudget);
    CHECK(inParts.jobs == whole.jobs);
    CHECK((inParts.hits == whole.hits));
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
    const auto [pattern, share, every] = GENERATE(
        take(sampled(1), table<std::string, double, u32>({{"5x4", 0.33, 16}, {"5x5", 0.45, 8}})));
    checkSomeZClasses(pattern, share, 4672, -700'000, 1'500'000, every);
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
    const auto [pattern, northWest, southEast] =
        GENERATE(take(sampled(2), table<std::string, Position, Position>({
                                      {"4x4", {1210150, -401020}, {1210170, -400990}},
                                      {"4x4", {576177, 946520}, {576177, 946520}},
                                      {"3x2", {-3, 7}, {2, 11}},
                                  })));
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
