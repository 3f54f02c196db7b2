// --slime-seed, through the program, on the back end under test.
#include <fmt/format.h>

#include <random>

#include "planted_world.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/program.h"
#include "support/sample.h"

namespace slime::test {
namespace {

// Only its slime chunks, in a square of that side.
std::string drawingOf(const reference::PlantedWorld& world, size_t side, char other) {
    std::string rows;
    for (size_t z = 0; z < side; ++z) rows += (z == 0 ? "" : "/") + std::string(side, other);
    for (const auto [dx, dz] : world.offsets.slime)
        rows[size_t(dz) * (side + 1) + size_t(dx)] = '#';
    return rows;
}

TEST_CASE("under any slime seed, planted seeds come back from solve, crack and farm") {
    const u32 round = GENERATE(take(sampled(3), range(0U, 8U)));
    std::mt19937_64 random(round);
    const auto slimeSeed = i32(u32(random()) >> 1 | round << 31);
    const i32 x = i32(random() % 2'000'000) - 1'000'000;
    const i32 z = i32(random() % 2'000'000) - 1'000'000;
    const auto world = reference::plantWorld(random, {x, z}, {14, 22, round % 4 >= 2, slimeSeed});
    const auto run = [&](const std::string& arguments) {
        return programOutput(fmt::format("{} --slime-seed {}", arguments, slimeSeed));
    };
    CAPTURE(slimeSeed, world.seed);

    const std::string pattern = fmt::format("--pattern '{}'", drawingOf(world, 14, '?'));
    const std::string match = fmt::format("\n{},{},{},{}\n", world.seed, x, z, slimeSeed);
    const std::string area = fmt::format(" --center={},{} --radius 20", x, z);
    CHECK_THAT(run("solve " + pattern + area), says(match));
    CHECK_THAT(programOutput("solve " + pattern + area),
               !says(fmt::format("\n{},{},{}\n", world.seed, x, z)));
    CHECK_THAT(run(fmt::format("solve --seed {} {}{}", world.seed, pattern, area)), says(match));
    run(fmt::format("verify --seed {} --at={},{} {}", world.seed, x, z, pattern));

    const ScratchFolder folder;
    std::string chunks;
    for (const auto [dx, dz] : world.offsets.slime)
        chunks += fmt::format("{} {}\n", x + dx, z + dz);
    CHECK_THAT("\n" + run("crack " + folder.write("seen", chunks)),
               says(fmt::format("\n{}\n", world.seed)));

    const std::string farm = fmt::format("farm --by chunks --mask '{}' --at-least 22 --at={},{}",
                                         drawingOf(world, 14, '.'), x + 7, z + 7);
    const std::string site = fmt::format(",{},{},22,", x + 7, z + 7);
    CHECK_THAT(run(fmt::format("{} --seed {}", farm, world.seed)),
               says(std::to_string(world.seed) + site));
    // Seeds with the same chunks give one row, with the smallest. So few roots are rich enough
    // that the search of all seeds is quick.
    const std::string smallest = linesOf(run("crack " + folder.path("seen"))).front();
    CHECK_THAT(run(farm + " --no-biomes"), says(smallest + site));
}

TEST_CASE("the four modes and validate take a slime seed") {
    const ScratchFolder folder;
    const std::string file = folder.write("at", "64 37 -5 9 1000 2000");
    CHECK_THAT(programOutput(file + " 1 --pattern 4x3 --slime-seed=-77"),
               says(R"("slime_seed":-77)") && says(R"("complete_roots_equal":true)"));
    CHECK_THAT(programError(file + " --slime-seed 2147483648"), says("-2147483648 to 2147483647"));
    CHECK_THAT(programOutput("validate --slime-seed=-77 --kernel pruned-2"),
               says("planted with a redraw"));
}

TEST_CASE("a run directory records its slime seed", "[host]") {
    const std::string search = GENERATE(
        "solve --pattern 4x3 --radius 12 --count", "solve --seed 1 --pattern 2x2 --radius 99",
        "solve --pattern 3x3 --nearest 1 --count", "farm --seed 1 --radius 99");
    const ScratchFolder folder;
    const std::string stored = fmt::format("{} --run-dir {}", search, folder.path("run"));
    const std::string rows = programOutput(stored + " --slime-seed 424242");
    CHECK(rows != programOutput(search));
    CHECK(rows == outputOf("pipeline_bench merge " + folder.path("run")));
    CHECK_THAT(programError(stored), says("slime seed 424242"));
    CHECK(programOutput(search + " --slime-seed 987234911") == programOutput(search));
}

}  // namespace
}  // namespace slime::test
