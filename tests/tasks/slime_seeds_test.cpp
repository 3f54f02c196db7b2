// `crack --seed`: the slime seeds that fit a known world.
#include "tasks/crack/slime_seeds.h"

#include <random>

#include "search/gaining_inputs.h"
#include "support/catch.h"
#include "support/program.h"
#include "tasks/common/recheck.h"
#include "tasks/crack/chunk_judge.h"

namespace slime::test {
namespace {

std::vector<Position> slimeChunksOf(u64 world, i32 slimeSeed, size_t count,
                                    std::mt19937_64& random) {
    std::vector<Position> chunks;
    while (chunks.size() < count) {
        const Position at{i32(random() % 400) - 200, i32(random() % 400) - 200};
        if (reference::isSlimeChunk(world, {at.x, at.z}, slimeSeed)) chunks.push_back(at);
    }
    return chunks;
}

std::string fileOf(const ScratchFolder& folder, std::span<const Position> chunks) {
    std::string text;
    for (const auto [x, z] : chunks) text += fmt::format("{},{}\n", x, z);
    return folder.write("seen", text);
}

TEST_CASE("a planted slime seed comes back, also where a chunk gains by the redraw") {
    std::mt19937_64 random(34);
    for (u32 round = 0; round < 6; ++round) {
        const auto slimeSeed = i32(u32(random()) >> 1 | round << 31);
        const Position gaining{i32(round), -3};
        const u64 world = gainingInputs(SlimeRule(slimeSeed))[random() % kGainingInputs] -
                          termX(gaining.x) - termZ(gaining.z);
        Observations seen{{slimeChunksOf(world, slimeSeed, 22, random)}, {}};
        seen.slime.chunks.push_back(gaining);
        Observer silent;
        const Cracked found = slimeSeedsOf(world, seen, 2, silent, Stop());
        CHECK(found.isComplete);
        CHECK(found.seeds == std::vector{u64(i64{slimeSeed})});
    }
}

TEST_CASE("the filter on low bits drops no slime seed with which a chunk is slime") {
    std::mt19937_64 random(35);
    const ChunkJudge judge({{{{3, -8}}}, {}});
    u32 dropped = 0;
    for (u32 round = 0; round < 20'000; ++round) {
        const auto slimeSeed = i32(random());
        const SlimeRule rule(slimeSeed);
        const u64 world =
            inputWithFirstState(rule, kSeedMask - random() % (1 << 21)) - termX(3) - termZ(-8);
        if (judge.mayAllowRootOf(world, SlimeRule(i32(u32(slimeSeed) % kRootCount)))) continue;
        ++dropped;
        REQUIRE(!reference::isSlimeChunk(world, {3, -8}, slimeSeed));
    }
    CHECK(dropped > 2000);
}

TEST_CASE("crack --seed allows for errors, and says how many more chunks would settle it") {
    std::mt19937_64 random(36);
    const ScratchFolder folder;
    std::vector<Position> chunks = slimeChunksOf(1234, -424242, 26, random);
    const std::string crack = "crack --seed 1234 " + fileOf(folder, chunks);
    CHECK(programOutput(crack) == "-424242\n");

    chunks.push_back({0, 1});
    REQUIRE(!reference::isSlimeChunk(1234, {0, 1}, -424242));
    fileOf(folder, chunks);
    CHECK_THAT(runProgram(crack).err, says("0 slime seeds") && says("another seed"));
    const Exit lenient = runProgram(crack + " --errors auto --format csv");
    CHECK(lenient.out == "slime_seed,errors\n-424242,1\n");
    CHECK_THAT(lenient.err, says("rejects slime 0,1") && says("--slime-seed"));

    fileOf(folder, std::span(chunks).first(3));
    CHECK_THAT(programError(crack), says("slime seeds fit") && says("7 more slime chunks"));
    CHECK_THAT(programError(crack + " --suggest 3"), says("takes none of"));
}

TEST_CASE("few chunks leave the slime seeds that chance gives", "[slow]") {
    std::mt19937_64 random(37);
    const ScratchFolder folder;
    const Exit few = runProgram("crack --seed 1 " + fileOf(folder, slimeChunksOf(1, 7, 8, random)));
    CHECK(std::ranges::count(linesOf(few.out), "7") == 1);
    CHECK(linesOf(few.out).size() > 10);
    CHECK_THAT(few.err, says("more slime chunks would settle it"));
    // However few fit, it may be by chance.
    const Exit eleven =
        runProgram("crack --seed 1 " + fileOf(folder, slimeChunksOf(1, 7, 11, random)));
    CHECK_THAT(eleven.err, says("would settle it") && !says("the only one"));
}

}  // namespace
}  // namespace slime::test
