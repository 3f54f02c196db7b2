// Plans and shards cover each position once, and units give the same on every path.
#include <algorithm>
#include <map>

#include "cpu/cpu_device.h"
#include "io/journal/journal.h"
#include "io/journal/run_directory.h"
#include "search/gaining_inputs.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/rows.h"
#include "tasks/census/census_task.h"
#include "tasks/common/self_check.h"

namespace slime::test {
namespace {

TEST_CASE("a plan's units hold each position once, and a census each gaining input", "[host]") {
    const auto [pattern, region, expectsCensus] = GENERATE(table<std::string, Region, bool>({
        {"4x4", Region::around({5, -9}, 300, Shape::circle), false},
        {"5x5", Region::between({0, 0}, {99'999, 1'048'574}), false},
        {"5x5", Region::between({-7, 0}, {69'999, 1'048'575}), true},
        {"5x7", Region::around({3, 3}, 524'288, Shape::diamond), true},
        {"5x5", Region::between({0, -5'000'000}, {2, 5'000'000}), true},
    }));
    const Where where(region);
    REQUIRE(canBeCensus(parsePattern(pattern).pattern, where) == expectsCensus);
    const SpanPlan ordered = SpanPlan::of({parsePattern(pattern).pattern, where});
    const CensusPlan census = CensusPlan::of(region, {});
    const u32 units = expectsCensus ? census.units : ordered.units;
    REQUIRE(units <= kMaxUnits);
    std::vector<Span> spans;
    const u64* const firstInput = gainingInputs(SlimeRule()).data();
    const u64* nextInput = firstInput;
    for (u32 unit = 0; unit < units; ++unit)
        if (!expectsCensus)
            spans.push_back(ordered.spansOf(where, unit).front());
        else if (!census.isRedrawUnit(unit))
            std::ranges::copy(CensusPlan::spansOf(region, unit), std::back_inserter(spans));
        else if (census.inputsOf(unit, SlimeRule()).data() == nextInput)
            nextInput += census.inputsOf(unit, SlimeRule()).size();
    CHECK(nextInput - firstInput == (expectsCensus ? 91'744 : 0));
    std::ranges::sort(spans, {}, &Span::first);
    u64 covered = 0;
    for (const Span span : spans) covered += span.first == covered ? span.count : 0;
    CHECK(covered == where.size());
    if (!expectsCensus) return;

    const Where xClass = where.select(CensusPlan::spansOf(region, 1));
    u64 index = 0;
    for (const Batch& batch : CensusPlan::tallBatchesOf(where, 1, true)) {
        for (const Column& column : batch.columns) {
            CHECK((column.height <= kBandHeight && column.north == xClass.at(index)));
            index += column.height;
            CHECK((region.outline().contains(column.at(column.height - 1)) &&
                   column.at(column.height - 1) == xClass.at(index - 1)));
        }
    }
    CHECK(index == xClass.size());
    CHECK_FALSE(region.outline().contains({xClass.at(0).x, xClass.at(0).z - 1}));
}

TEST_CASE("shards get equal numbers of units, give or take one", "[host]") {
    const SpanPlan ordered(1'000'000, 1000, {});
    const CensusPlan census(1'000'000, 1000, -77, {});
    const Plan& plan = *std::array<const Plan*, 2>{&ordered, &census}[GENERATE(0, 1)];
    const u32 count = GENERATE(1U, 7U, 64U, 1500U);
    std::vector<u32> sizes(count);
    for (const u32 shard : plan.deal(count)) ++sizes.at(shard);
    CHECK(std::ranges::max(sizes) - std::ranges::min(sizes) <= 1);
    CHECK(plan.unitsOf({count - 1, count}).size() == sizes.back());
}

// Each unit's rows, jobs and matches.
class UnitLog final : public UnitSink {
public:
    std::map<u32, std::vector<i64>> units;

    void add(const Row& row) override {
        rows_.insert(rows_.end(), row.numbers.begin(), row.numbers.end());
    }
    void endUnit(u32 unit, const Tally& tally) override {
        rows_.insert(rows_.end(), {i64(tally.jobs), i64(tally.matches)});
        units[unit] = std::exchange(rows_, {});
    }

private:
    std::vector<i64> rows_;
};

Outcome driveInto(UnitSink& sink, Task& task, const std::vector<u32>& units) {
    Stop stop;
    Observer nobody;
    return drive(task.workers(), units, std::array{&sink}, {nobody, "", 1}, stop);
}

std::map<u32, std::vector<i64>> logOf(Task&& task, const std::vector<u32>& units) {
    UnitLog log;
    CHECK(driveInto(log, task, units).isComplete);
    return log.units;
}

TEST_CASE("a unit's record does not depend on what shared its batch") {
    SolveQuery query{parsePattern("4x4").pattern, Where(Region::between({60, 300}, {67, 499})),
                     GENERATE(Goal::seeds, Goal::counts)};
    const auto together = logOf(SolveTask(only(makeDevice()), query), {0, 1, 3});
    REQUIRE(together.at(1).back() > 0);
    query.budget = 2000;
    for (const u32 unit : {0U, 1U, 3U})
        CHECK(logOf(SolveTask(only(cpu::makeDevice(2)), query), {unit}).at(unit) ==
              together.at(unit));
}

TEST_CASE("an x class is the same by the row join, by its fallback, and on the CPU", "[gpu]") {
    const SolveQuery query{
        parsePattern("5x5").pattern,
        Where(Region::between({-631809 - 65536, -1'500'000}, {-631809, -451'425})),
        GENERATE(Goal::seeds, Goal::counts)};
    const auto expected = logOf(CensusTask(only(cpu::makeDevice(16)), query, false), {0});
    REQUIRE(expected.begin()->second.back() > 0);
    CHECK(logOf(CensusTask(only(makeDevice()), query, true), {0}) == expected);
    Devices cramped =
        alteredDevice({.afterJoining = [](BatchResult& result) { result = {.overBudget = true}; }});
    const auto fallenBack = logOf(CensusTask(std::move(cramped), query, true), {0});
    CHECK(fallenBack == expected);
}

TEST_CASE("a redraw unit keeps the matches that lie in the region, in order") {
    // No 5x5 in the world needs a redraw, so known ones stand in for them.
    Devices finding =
        alteredDevice({.afterRedraws = [](const RedrawBatch& batch, std::vector<Match>& found) {
            if (batch.inputs.data() != gainingInputs(SlimeRule()).data()) return;
            found = {{{51069, 419124}, 15959335054446},
                     {{-631809, -1412586}, 13698339364783},
                     {{51069, 419124}, 10358701894766}};
        }});
    const SolveQuery query{parsePattern("5x5").pattern,
                           Where(Region::between({51069, 0}, {51070, 1 << 20})), Goal::counts};
    const auto log = logOf(CensusTask(std::move(finding), query, false), {2});
    CHECK(log.at(2) == std::vector<i64>{51069, 419124, 2, 10358701894766, 0, 2});
}

TEST_CASE("a device's error keeps the units before it") {
    Devices failing = alteredDevice({[runs = 0](const BatchOptions& options, BatchResult&) mutable {
        if (options.goal == Goal::seeds && ++runs == 4)
            throw std::runtime_error("the device has gone");
    }});
    // The budget holds a batch to a little over one unit.
    SolveTask task(std::move(failing), {.forms = parsePattern("5x5").pattern,
                                        .where = Where(Region::between({0, 0}, {999, 999})),
                                        .budget = 30'000});
    const ScratchFolder folder;
    const std::string directory = folder.path("run");
    claimRunDirectory(directory, task.manifest());
    Journal journal(directory, task.manifest().key());
    CHECK_THROWS_WITH(driveInto(journal, task, task.plan().unitsOf({})), says("has gone"));
    CHECK(StoredRun({&directory, 1}).unitsDone() >= 1);
}

TEST_CASE("a position's rows from its x class and from the redraw become one", "[host]") {
    const auto printed = [](std::string_view kind) {
        const CensusPlan plan(1, 257, 0, {kind == "count"});
        Recording recording;
        recording.columns(plan.heading(false));
        recording.beginRows(0);
        const auto lister = plan.lister(false, recording);
        for (const std::array<i64, 4> row :
             {std::array<i64, 4>{5, 2, 3, 900}, {-5, 7, 1, 8}, {5, 2, 1, 40}})
            lister->add({kind, row});
        lister->finish();
        recording.flush();
        return recording.csv();
    };
    CHECK(printed("count") == "x,z,seeds,first_seed\n-5,7,1,8\n5,2,4,40\n");
    CHECK(printed("seeds") == "seed,x,z\n1,-5,7\n8,-5,7\n1,5,2\n3,5,2\n40,5,2\n900,5,2\n");
}

TEST_CASE("a redraw unit stops if the device loses the known redrawn seed") {
    Devices losing = alteredDevice(
        {.afterRedraws = [](const RedrawBatch&, std::vector<Match>& found) { found.clear(); },
         .isAlwaysChecked = true});
    const SolveQuery query{parsePattern("5x5").pattern,
                           Where(Region::between({51069, 0}, {51070, 1 << 20}))};
    CensusTask task(std::move(losing), query, false);
    UnitLog log;
    CHECK_THROWS_WITH(driveInto(log, task, {2}), says("got a known case wrong"));
}

}  // namespace
}  // namespace slime::test
