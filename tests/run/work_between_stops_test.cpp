// However large a search is, its device takes only a little more work once it is told to stop.
#include "api/api.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/rows.h"
#include "tasks/farm/farm_rules.h"

namespace slime::test {
namespace {

Request requestNamed(std::string_view name) {
    const SearchSettings inWorld{.worlds = {1}, .area = {Area::World()}};
    const SearchSettings atOrigin{.area = {Area::At{Position{0, 0}}}};
    const SearchSettings nearby{.area = {Area::Around{Chunks{300}}}};
    if (name == "solve")
        return SolveRequest{.search = nearby, .pattern = parsePattern("2x2"), .counts = true};
    if (name == "census") return SolveRequest{.search = {.area = {Area::World()}}, .counts = true};
    if (name == "scan")
        return SolveRequest{.search = inWorld, .pattern = parsePattern("2x1"), .counts = true};
    if (name == "farm") return FarmRequest{.search = inWorld};
    if (name == "crowded") return FarmRequest{.search = inWorld, .top = 2000, .apart = 100'000};
    if (name == "seeds") return FarmRequest{.search = nearby, .score = {.height = 120}};
    if (name == "layouts") return FarmRequest{.search = atOrigin, .score = {.mask = "4x4"}};
    if (name == "hunt") return FarmRequest{.search = nearby, .hunts = true};
    CrackRequest crack{.errors = 9};
    for (i32 i = 0; i < 36; ++i) crack.observed.seen.slime.chunks.push_back({37 * i, i * i});
    return crack;
}

TEST_CASE("a search takes at most a few more batches after a stop") {
    const std::string name =
        GENERATE("solve", "census", "scan", "farm", "crowded", "seeds", "layouts", "hunt", "crack");
    CAPTURE(name);
    Stop stop;
    Recording recording;
    std::atomic<bool> hasBegun = false;
    std::atomic<u32> batches = 0;
    recording.onFirstRows = [&] { hasBegun = true; };
    constexpr u32 kStopsAfter = 3;
    const auto count = [&](auto&... /*results*/) {
        // Its rows come at the end, and it has no forecast before them.
        if ((hasBegun || name == "crack") && ++batches == kStopsAfter)
            stop.request(Stop::Cause::interrupted);
    };
    Context context(alteredDevice({count, count, count, count, count, count}));
    CHECK_FALSE(answer(requestNamed(name), context, recording, stop).isComplete);
    CHECK(batches >= kStopsAfter);
    CHECK(batches <= kStopsAfter + 2);
}

TEST_CASE("the CPU leaves a job of the search for the best seeds once it is stopped", "[host]") {
    const auto tables = ScoreTables::of(FarmRules{ScoreBy::chunks, "5x5", 0, {}}.score());
    const RootJob job{{51071, 419126}, rootOf(10358701894766)};
    const std::unique_ptr<Device> device = makeDevice();
    const auto finder = device->bestSeedFinder(*tables, SlimeRule());
    Stop stop;
    const SeedBatch batch{{&job, 1}, 20, kernelNamed("walk-seeds"), 1 << 20, &stop};
    CHECK_FALSE(finder->run(batch).seeds.empty());
    stop.request(Stop::Cause::interrupted);
    CHECK(finder->run(batch).seeds.empty());
}

TEST_CASE("the CPU rates no more roots for a hunt once it is stopped", "[host]") {
    const auto tables = ScoreTables::of(FarmRules{ScoreBy::chunks, "ring", 0, {}}.score());
    const std::unique_ptr<Device> device = makeDevice();
    const auto rater = device->rootRater(siteCellsOf(*tables), SlimeRule());
    const std::array<Position, 1> sites{};
    Stop stop;
    CHECK(u32{rater->rate(sites, {{0, 7, 0}}, 32, stop).at(0).promise} > 0);
    stop.request(Stop::Cause::interrupted);
    CHECK(u32{rater->rate(sites, {{0, 7, 0}}, 32, stop).at(0).promise} == 0);
}

}  // namespace
}  // namespace slime::test
