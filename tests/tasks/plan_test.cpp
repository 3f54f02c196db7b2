// Plans and shards cover each position once, and units give the same on every path.
#include "tasks/solve/solve_plan.h"

#include <algorithm>
#include <map>

#include "cpu/cpu_device.h"
#include "io/journal/journal.h"
#include "io/journal/run_directory.h"
#include "run/shard.h"
#include "search/census/row_join.h"
#include "search/solve/plain_steps.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/program.h"
#include "tasks/census/census_rows.h"
#include "tasks/solve/unit_driver.h"

namespace slime::test {
namespace {

TEST_CASE("a plan's units hold each position once, and a census each gaining input",
          "[host-only]") {
    const auto [pattern, region, expectsCensus] = GENERATE(table<std::string, Region, bool>({
        {"4x4", Region::around({5, -9}, 300, Shape::circle), false},
        {"5x5", Region::between({0, 0}, {99'999, 1'048'574}), false},
        {"5x5", Region::between({-7, 0}, {69'999, 1'048'575}), true},
        {"5x7", Region::around({3, 3}, 524'288, Shape::diamond), true},
        {"5x5", Region::between({0, -5'000'000}, {2, 5'000'000}), true},
    }));
    const Where where(region);
    const Plan plan(parsePattern(pattern).pattern, where);
    REQUIRE(plan.outline().isCensus == expectsCensus);
    REQUIRE(plan.outline().units <= kMaxUnits);
    std::vector<Span> spans;
    const u64* nextInput = plain::gainingInputs().data();
    for (u32 unit = 0; unit < plan.outline().units; ++unit) {
        for (const Span span : plan.spansOf(unit)) spans.push_back(span);
        if (plan.outline().isRedrawUnit(unit) && plan.redrawsOf(unit).inputs.data() == nextInput)
            nextInput += plan.redrawsOf(unit).inputs.size();
    }
    CHECK(nextInput - plain::gainingInputs().data() == (expectsCensus ? 91'744 : 0));
    std::ranges::sort(spans, {}, &Span::first);
    u64 covered = 0;
    for (const Span span : spans) covered += span.first == covered ? span.count : 0;
    CHECK(covered == where.size());
    if (!expectsCensus) return;

    const Where xClass = where.select(plan.spansOf(1));
    u64 index = 0;
    for (const Stretch& stretch : plan.tallStretchesOf(1)) {
        for (const Column& column : stretch.columns) {
            CHECK((column.height <= kBandHeight && column.north == xClass.at(index)));
            index += column.height;
            CHECK((region.contains(column.at(column.height - 1)) &&
                   column.at(column.height - 1) == xClass.at(index - 1)));
        }
    }
    CHECK(index == xClass.size());
    CHECK_FALSE(region.contains({xClass.at(0).x, xClass.at(0).z - 1}));
}

TEST_CASE("shards get equal numbers of units, give or take one", "[host-only]") {
    const PlanOutline plan{GENERATE(false, true), 1'000'000, 1000, 1000, -77};
    const u32 count = GENERATE(1U, 7U, 64U, 1500U);
    std::vector<u32> sizes(count);
    for (const u32 shard : dealUnits(plan, count)) ++sizes.at(shard);
    CHECK(std::ranges::max(sizes) - std::ranges::min(sizes) <= 1);
    CHECK(unitsOf(plan, {count - 1, count}).size() == sizes.back());
}

// Each unit's jobs, matches and rows.
class UnitLog final : public UnitSink {
public:
    std::map<u32, std::vector<u64>> units;

    void addSeeds(Position at, std::span<const u64> seeds) override {
        rows_.insert(rows_.end(), {u64(at.x), u64(at.z)});
        rows_.insert(rows_.end(), seeds.begin(), seeds.end());
    }
    void addCount(Position at, u64 count, u64 firstSeed) override {
        addSeeds(at, std::vector{count, firstSeed});
    }
    void endUnit(const UnitTally& tally) override {
        rows_.insert(rows_.end(), {tally.jobs, tally.matches});
        units[tally.unit] = std::exchange(rows_, {});
    }

private:
    std::vector<u64> rows_;
};

std::map<u32, std::vector<u64>> logOf(std::unique_ptr<Backend> backend, const SolveQuery& query,
                                      const std::vector<u32>& units) {
    backend->prepare(query.pattern, kSlimeArc);
    const Estimate estimate{double(query.where.size()), 1};
    UnitLog log;
    UnitSink* const sink = &log;
    const Totals totals = driveUnits(
        {&backend, 1}, {&sink, 1},
        {query, Plan(query.pattern, query.where), estimate, units, std::atomic<bool>(false)});
    CHECK(totals.isComplete);
    return log.units;
}

TEST_CASE("a unit's record does not depend on what shared its batch", "[long-runs]") {
    const Pattern pattern = parsePattern("4x4").pattern;
    const Where where(Region::between({60, 300}, {67, 499}));
    SolveQuery query{pattern, where, GENERATE(Goal::seeds, Goal::counts)};
    const auto together = logOf(makeBackend(), query, {0, 1, 3});
    REQUIRE(together.at(1).back() > 0);
    query.budget = 2000;
    for (const u32 unit : {0U, 1U, 3U})
        CHECK(logOf(cpu::makeBackend(2), query, {unit}).at(unit) == together.at(unit));
}

class NoRoomToJoin final : public WrappedBackend {
    BatchResult run(const Batch& batch, const Pipeline& pipeline) override {
        return batch.joinsRows ? BatchResult{.overBudget = true}
                               : WrappedBackend::run(batch, pipeline);
    }
};

TEST_CASE("an x class is the same by the row join, by its fallback, and on the CPU", "[row-join]") {
    const Pattern pattern = parsePattern("5x5").pattern;
    const Where where(Region::between({-631809 - 65536, -1'500'000}, {-631809, -451'425}));
    SolveQuery query{pattern, where, GENERATE(Goal::seeds, Goal::counts)};
    const std::vector<u32> units = {0};
    const auto expected = logOf(cpu::makeBackend(16), query, units);
    REQUIRE(expected.begin()->second.back() > 0);
    query.joinsRows = true;
    CHECK(logOf(makeBackend(), query, units) == expected);

    CHECK(logOf(std::make_unique<NoRoomToJoin>(), query, units) == expected);
}

TEST_CASE("a redraw unit keeps the matches that lie in the region, in order", "[host-only]") {
    // No 5x5 in the world needs a redraw, so known ones stand in for them.
    class FindsKnownBlocks final : public WrappedBackend {
        std::vector<Match> searchRedraws(const RedrawBatch& batch) override {
            if (batch.inputs.data() != plain::gainingInputs().data()) return {};
            return {{{51069, 419124}, 15959335054446},
                    {{-631809, -1412586}, 13698339364783},
                    {{51069, 419124}, 10358701894766}};
        }
    };
    const Pattern pattern = parsePattern("5x5").pattern;
    const Where where(Region::around({0, 0}, 1'500'000, Shape::circle));
    const auto log =
        logOf(std::make_unique<FindsKnownBlocks>(), {pattern, where, Goal::counts}, {kXClassCount});
    CHECK(log.at(kXClassCount) == std::vector<u64>{51069, 419124, 2, 10358701894766, 0, 2});
}

TEST_CASE("a device's error keeps the units before it", "[host-only]") {
    class FailsLater final : public WrappedBackend {
        BatchResult run(const Batch& batch, const Pipeline& pipeline) override {
            if (++runs_ == 4) throw std::runtime_error("the device has gone");
            return WrappedBackend::run(batch, pipeline);
        }
        u32 runs_ = 0;
    };
    const DrawnPattern drawn = parsePattern("5x5");
    const Where where(Region::between({0, 0}, {999, 999}));
    const Plan plan(drawn.pattern, where);
    const Manifest manifest = Manifest::of(drawn, false, where, plan);
    const ScratchFolder folder;
    const std::string directory = folder.path("run");
    claimRunDirectory(directory, manifest);
    Journal journal(directory, manifest.key());
    UnitSink* const sink = &journal;
    const std::unique_ptr<Backend> backend = std::make_unique<FailsLater>();
    backend->prepare(drawn.pattern, kSlimeArc);
    // The budget holds a batch to a little over one unit.
    const SolveQuery query{.pattern = drawn.pattern, .where = where, .budget = 30'000};
    CHECK_THROWS_WITH(
        driveUnits({&backend, 1}, {&sink, 1},
                   {query, plan, {1e6, 0}, unitsOf(plan.outline(), {}), std::atomic<bool>(false)}),
        says("has gone"));
    CHECK(StoredRun({&directory, 1}).unitsDone() >= 1);
}

TEST_CASE("a position's rows from its x class and from the redraw become one", "[host-only]") {
    CensusRows rows;
    rows.addCount({5, 2}, 3, 900);
    rows.addCount({-5, 7}, 1, 8);
    rows.addCount({5, 2}, 1, 40);
    UnitLog log;
    rows.writeTo(log);
    log.endUnit({});
    CHECK(log.units.at(0) == std::vector<u64>{u64(-5), 7, 1, 8, 5, 2, 4, 40, 0, 0});
}

}  // namespace
}  // namespace slime::test
