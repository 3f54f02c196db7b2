// The GPU's kernels with 64 lanes, as on AMD's CDNA cards, against the CPU back end.
#include "core/where.h"
#include "cpu/cpu_device.h"
#include "measure/validation.h"
#include "support/catch.h"
#include "support/devices.h"

namespace slime::test {
namespace {

// Returns how many hits the two agreed on.
size_t compareWithCpu(const Pattern& pattern, u32 arc, const Batch& batch,
                      const Pipeline& pipeline) {
    const auto cpu = cpu::makeBackend(1);
    const auto emulated = makeBackend(1024);
    cpu->prepare(pattern, arc);
    emulated->prepare(pattern, arc);
    const Findings expected = findingsOf(*cpu, cpu->run(batch, kTunedPipeline));
    const Findings found = findingsOf(*emulated, emulated->run(batch, pipeline));
    CHECK((found.roots == expected.roots));
    CHECK((found.matches == expected.matches));
    return expected.matches.size();
}

TEST_CASE("every tuned kernel keeps every root and candidate at a widened arc") {
    const Pattern pattern = parsePattern("5x5").pattern;
    const std::vector<Position> positions = {{51069, 419124}, {51069 + 65536, 419124}, {0, 0}};
    for (const Kernel& kernel : kKernels) {
        if (kernel.method != Method::sieve && kernel.method != Method::pruned) continue;
        CAPTURE(kernel.name);
        CHECK(compareWithCpu(pattern, 0x7E000000,
                             {.positions = positions, .goal = Goal::candidates},
                             kTunedPipeline.with(&kernel)) > 50);
    }
}

TEST_CASE("row sets find the jobs of a column, and a seed that needs a redraw") {
    const Stretch column =
        Where(Region::between({1210170, -401050}, {1210170, -400980})).stretch(0, 100);
    CHECK(compareWithCpu(parsePattern("4x4").pattern, kSlimeArc, {.columns = column.columns},
                         kTunedPipeline) > 0);
}

TEST_CASE("the row join keeps every candidate at a widened arc") {
    // An x with few roots, over more than three slots.
    const Column column{{8578, -100'000}, 400'000, 0};
    const u32 arc = 0x78000000;
    const Goal goal = Goal::candidates;
    const Pattern pattern = parsePattern("5x5").pattern;
    const auto cpu = cpu::makeBackend(1);
    cpu->prepare(pattern, arc);
    const Stretch all = Where(Region::between(column.north, column.at(column.height - 1)),
                              kernelNamed("row-set-roots"))
                            .stretch(0, column.height);
    const BatchResult expected = cpu->run({.columns = all.columns, .goal = goal}, {});
    const BatchResult joined =
        preparedBackend(pattern, arc)
            ->run({.columns = {&column, 1}, .goal = goal, .joinsRows = true}, {});
    CHECK(!expected.hits.empty());
    CHECK(joined.jobs == expected.jobs);
    CHECK((joined.hits == expected.hits));
}

TEST_CASE("known and planted seeds come back, redrawn ones too") {
    for (const ValidationCase& test : builtInCases()) {
        CAPTURE(test.name);
        CHECK(compareWithCpu(test.pattern, kSlimeArc, {.positions = test.positions},
                             kTunedPipeline) > 0);
    }
}

TEST_CASE("the plain kernels find the lone seed") {
    const std::vector<Position> positions = {{-631809, -1412586}};
    CHECK(compareWithCpu(parsePattern("5x5").pattern, kSlimeArc, {.positions = positions},
                         kPlainPipeline) == 1);
}

}  // namespace
}  // namespace slime::test
