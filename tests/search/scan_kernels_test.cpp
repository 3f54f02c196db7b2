// The scan kernels against the reference: random patterns and areas, with seeds planted in them.
#include <hwy/targets.h>

#include "measure/scan_check.h"
#include "planted_world.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/random_scans.h"

namespace slime::test {
namespace {

TEST_CASE("every kernel gives the reference's matches and counts, in random areas") {
    const auto device = makeDevice(16);
    std::mt19937_64 random(20);
    u64 matches = 0;
    for (u32 round = 0; round < 50; ++round) matches += checkRandomScan(*device, random, 40'000);
    CHECK(matches > 5'000);
}

TEST_CASE("every instruction set scans alike", "[host]") {
    const auto device = makeDevice();
    for (i64 targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
        hwy::SetSupportedTargetsForTest(targets & -targets);
        CAPTURE(device->info().device);
        std::mt19937_64 random(21);
        u64 matches = 0;
        for (u32 round = 0; round < 12; ++round)
            matches += checkRandomScan(*device, random, 15'000);
        CHECK(matches > 500);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("a chunk that loses by the redraw is not slime") {
    const u64 seed = 106162590635998;
    const auto device = makeDevice();
    const auto [text, isMatch] =
        GENERATE(table<std::string, bool>({{"2x2", false}, {".#/##", true}}));
    for (const Kernel& kernel : kKernels) {
        if (kernel.stage != Stage::scan) continue;
        const ScanArea area{{{0, 0}, {0, 0}}, 0, 1, 1};
        const auto scanner = device->scanner(parsePattern(text).pattern, SlimeRule());
        CHECK(scanner->run({{&seed, 1}, area, &kernel}).matches.size() == size_t{isMatch});
    }
}

TEST_CASE("every gaining chunk of a row is listed, at any x", "[host]") {
    std::mt19937_64 random(22);
    for (const SlimeRule rule : {SlimeRule(), SlimeRule(-77)}) {
        const GainingTable& table = gainingTable(rule);
        u32 lost = 0;
        u32 invented = 0;
        for (const u64 input : table.inputs) {
            const Position at{i32(random()), i32(random())};
            const u64 seed = input - termX(at.x) - termZ(at.z);
            const Scan scan{
                {nullptr, 0, 0, rule}, {{{0, at.z}, {0, at.z}}, 0, 1, 1}, &seed, 1, nullptr};
            u32 times = 0;
            table.forEachInRow(scan, 0, 0, ~0U, [&](Spot chunk) {
                times += u32{i32(chunk.column) == at.x};
                invented += u32{!gains(rule, seed + termX(i32(chunk.column)) + termZ(at.z))};
            });
            lost += u32{times != 1};
        }
        CHECK(lost == 0);
        CHECK(invented == 0);
    }
}

}  // namespace
}  // namespace slime::test
