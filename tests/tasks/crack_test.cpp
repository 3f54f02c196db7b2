// `crack` and `verify --complete`, on the back end under test.
#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <random>
#include <set>
#include <utility>

#include "exhaustive.h"
#include "planted_world.h"
#include "search/crack/hash_sieve.h"
#include "support/catch.h"
#include "support/devices.h"
#include "support/program.h"
#include "support/sample.h"
#include "tasks/common/recheck.h"
#include "tasks/crack/crack_advice.h"
#include "tasks/crack/seed_hash.h"
#include "tasks/crack/suggestions.h"
#include "world/random.h"

namespace slime::test {
namespace {

// Appends chunks that are slime in that world, or that are not. `reach` 0 is all of 32 bits.
void observe(std::mt19937_64& random, u64 seed, bool slime, size_t count, u32 reach,
             std::vector<Position>& chunks) {
    const auto any = [&] { return i32(reach == 0 ? random() : random() % (2 * reach) - reach); };
    for (const size_t total = chunks.size() + count; chunks.size() < total;) {
        const Position at{any(), any()};
        if (reference::isSlimeChunk(seed, {at.x, at.z}) == slime &&
            std::ranges::count(chunks, at) == 0)
            chunks.push_back(at);
    }
}

// A seed in which the chunk is slime although its first draw is no multiple of ten.
u64 seedGainingAt(std::mt19937_64& random, Position at) {
    return reference::plantWorld(random, {at.x, at.z},
                                 {.size = 1, .slimeChunks = 1, .withRedraw = true})
        .seed;
}

std::vector<u64> crackedSeeds(Device& device, const Observations& seen) {
    Stop stop;
    Observer nobody;
    const Cracked cracked = crack(device, {seen, choosePlan(seen).cover}, nobody, stop);
    REQUIRE(cracked.isComplete);
    return cracked.seeds;
}

std::string chunkRows(std::span<const Position> chunks, std::string_view form = "{} {}\n") {
    std::string text;
    for (const auto [x, z] : chunks) text += fmt::format(fmt::runtime(form), x, z);
    return text;
}

bool hasLine(const std::string& text, const std::string& line) {
    return std::ranges::count(linesOf(text), line) == 1;
}

TEST_CASE("20 to 60 chunks with up to 3 wrong bring their seed back") {
    const std::unique_ptr<Device> device = makeDevice();
    std::mt19937_64 random(8);
    for (u32 round = 0; round < 48; ++round) {
        const u32 wrong = round % 4;
        const u32 reach = std::array{20U, 2000U, 0U}[round % 3];
        Observations seen{{{}, wrong}, {}};
        std::vector<Position>& chunks = seen.slime.chunks;
        u64 seed = random() & kSeedMask;
        if (round % 8 >= 4) {
            chunks.push_back({i32(random() % 20), -7});
            seed = seedGainingAt(random, chunks[0]);
        }
        const size_t count = round < 8 ? 20 : 20 + random() % 41;
        observe(random, seed, true, count - wrong - chunks.size(), reach, chunks);
        observe(random, seed, false, wrong, reach, chunks);
        std::ranges::shuffle(chunks, random);
        CAPTURE(round, seed, count);
        CHECK(std::ranges::binary_search(crackedSeeds(*device, seen), seed));
    }
}

TEST_CASE("with an error allowed, the seeds are all those that the reference finds") {
    std::mt19937_64 random(9);
    Observations seen{{{{3, 4}}, 1}, {{}, GENERATE(0U, 2U)}};
    const u64 seed = seedGainingAt(random, seen.slime.chunks[0]);
    observe(random, seed, true, 13, 100, seen.slime.chunks);
    observe(random, seed, false, 1, 100, seen.slime.chunks);
    observe(random, seed, false, 12, 100, seen.notSlime.chunks);

    const reference::Observation all = observationOf(seen, SlimeRule());
    std::set<u64> expected;
    for (size_t leftOut = 0; leftOut < all.slime.size(); ++leftOut) {
        reference::Observation rest{all.slime, {}};
        rest.slime.erase(rest.slime.begin() + i64(leftOut));
        for (const u64 fit : reference::solveExhaustively(rest).seeds)
            if (all.wrongIn(fit).notSlime.size() <= seen.notSlime.errors) expected.insert(fit);
    }
    REQUIRE(expected.contains(seed));
    CHECK(crackedSeeds(*makeDevice(), seen) == std::vector(expected.begin(), expected.end()));
}

TEST_CASE("a chunk that the redraw keeps from being slime is not slime") {
    constexpr u64 kLosesAtOrigin = 106162590635998;
    const std::unique_ptr<Device> device = makeDevice();
    const auto bringsItBack = [&](const Observations& seen) {
        return std::ranges::binary_search(crackedSeeds(*device, seen), kLosesAtOrigin);
    };
    std::mt19937_64 random(10);
    Observations seen;
    observe(random, kLosesAtOrigin, true, 24, 50, seen.slime.chunks);
    CHECK(bringsItBack({seen.slime, {{{0, 0}}, 0}}));
    seen.slime.chunks.push_back({0, 0});
    CHECK(!bringsItBack(seen));
    seen.slime.errors = 1;
    CHECK(bringsItBack(seen));
}

TEST_CASE("many chunks bear many errors, and a few do with many that are not slime") {
    const auto [right, wrong, notSlime] =
        GENERATE(table<u32, u32, u32>({{290, 10, 0}, {8, 0, 150}, {100, 0, 5000}}));
    std::mt19937_64 random(11);
    Observations seen{{{}, wrong}, {}};
    observe(random, 1234, true, right, 500, seen.slime.chunks);
    observe(random, 1234, false, wrong, 500, seen.slime.chunks);
    for (i32 x = 0; seen.notSlime.chunks.size() < notSlime; ++x)
        if (!reference::isSlimeChunk(1234, {x, 7})) seen.notSlime.chunks.push_back({x, 7});
    CHECK(std::ranges::binary_search(crackedSeeds(*makeDevice(), seen), 1234U));
}

TEST_CASE("the sieve of hashes loses no seed, on any instruction set", "[host]") {
    std::mt19937_64 random(31);
    for (i64 targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
        hwy::SetSupportedTargetsForTest(targets & -targets);
        for (const u64 seed : {u64{0}, ~u64{0}, u64{1} << 63, random(), random(), random()})
            CHECK(seedsWithHalfOfHash(seed & kSeedMask, slime::world::hashOfSeed(seed)) ==
                  std::vector{seed});
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("a crack that is stopped says that it is incomplete", "[host]") {
    const ScratchFolder folder;
    std::mt19937_64 random(12);
    std::vector<Position> slime;
    std::vector<Position> notSlime;
    observe(random, 1234, true, 1, 50, slime);
    observe(random, 1234, false, 400, 50, notSlime);
    // The first line of progress shows that the search is under way.
    const Exit outcome = runShell(
        fmt::format("pipeline_bench crack {0} --not-slime {1} --backend cpu --threads 1 2>{2} &\n"
                    "until grep -qs '^crack' {2} || ! kill -0 $!; do sleep 0.05; done\n"
                    "kill -TERM $!; wait $!",
                    folder.write("s", chunkRows(slime)), folder.write("n", chunkRows(notSlime)),
                    folder.path("err")));
    CHECK(outcome.status == 3);
    CHECK_THAT(contentsOf(folder.path("err")), says("incomplete: interrupted"));
}

TEST_CASE("crack lists seeds or worlds, and says what to do next") {
    constexpr i64 kWorld = -5025562857975149833;
    const Exit seeds = runProgram("crack data/seen-slime.txt");
    CHECK(seeds.status == 0);
    CHECK(hasLine(seeds.out, std::to_string(u64(kWorld) & kSeedMask)));
    CHECK_THAT(seeds.err, says("--suggest 10") && says("--not-slime") && says("--full-seeds") &&
                              !says("almost surely"));

    const ScratchFolder folder;
    const Exit worlds = runProgram("crack data/seen-slime.txt --full-seeds");
    CHECK(hasLine(worlds.out, std::to_string(kWorld)));
    CHECK(worlds.out == outputOf("pipeline_bench worlds " + folder.write("seeds", seeds.out)));
}

TEST_CASE("crack honours each file's margins, and names what a seed rejects") {
    std::mt19937_64 random(13);
    std::vector<Position> chunks = {{0, -5}};
    observe(random, 1234, true, 24, 50, chunks);
    const ScratchFolder folder;
    const std::string seedInfo = folder.write(
        "info", R"({"options":{"errorMarginSlimeChunks":1,"errorMarginSlimeChunksNegative":1},)"
                R"("negative":{"slimeChunks":[[9,0],[10,0]]},"slimeChunks":[)" +
                    chunkRows(chunks, "[{},{}],") + "[14,0]]}");
    const std::string list =
        folder.write("list", "slime chunks\nrequire 24\n" + chunkRows(chunks, "cx{:+} cz{:+}\n"));
    const std::string table = folder.write("table", chunkRows(chunks));

    const Exit both = runProgram("crack " + seedInfo);
    CHECK(both.status == 0);
    CHECK(hasLine(both.out, "1234"));
    CHECK(hasLine(both.err, "1234 rejects slime 0,-5 not-slime 9,0"));
    CHECK(!hasLine(programOutput("crack --not-slime-errors 0 " + seedInfo), "1234"));

    const Exit required = runProgram("crack " + list);
    CHECK(hasLine(required.err, "1234 rejects slime 0,-5"));
    CHECK(required.out == programOutput("crack --errors 1 " + table));
    CHECK(!hasLine(
        programOutput(fmt::format("crack {} --not-slime {}", list, folder.write("n", "-1 -6"))),
        "1234"));

    const Exit none = runProgram("crack --errors 0 " + list);
    CHECK(none.status == 0);
    CHECK(none.out.empty());
    CHECK_THAT(none.err,
               says("--blocks") && says("--errors") && !says("Bedrock") && says("Spigot"));
}

TEST_CASE("crack refuses what it cannot answer") {
    const ScratchFolder folder;
    const Exit few = runProgram("crack " + folder.write("few", "1 2\n3 4\n5 6\n1 2\n"));
    CHECK(few.status == 1);
    CHECK(few.out.empty());
    CHECK_THAT(few.err, says("2.8e+11 seeds") && says("about 12 more"));
    CHECK_THAT(programError("crack data/seen-slime.txt --errors 30"), says("too many to list"));
    CHECK_THAT(programError("crack data/seen-slime.txt --not-slime data/seen-slime.txt"),
               says("both as slime and as not slime"));
    CHECK_THROWS_WITH(choosePlan({{}, {std::vector<Position>(400), 0}}), says("too long"));
}

std::string chunksOfWorld(const ScratchFolder& folder, u64 seed, size_t right, size_t wrong,
                          std::string_view form = "{} {}\n") {
    std::mt19937_64 random(14);
    std::vector<Position> chunks;
    observe(random, seed, true, right, 600, chunks);
    observe(random, seed, false, wrong, 600, chunks);
    return folder.write("seen", chunkRows(chunks, form));
}

TEST_CASE("crack names a text seed first") {
    const ScratchFolder folder;
    const std::string seen = chunksOfWorld(folder, u64(-1623774494), 24, 0);
    const Exit plain = runProgram("crack " + seen);
    CHECK(hasLine(plain.out, "281473352936162"));
    CHECK(plain.err.find("almost surely -1623774494") < plain.err.find("Searched"));
    CHECK_THAT(runProgram("crack --full-seeds " + seen).err, says("almost surely -1623774494"));
}

TEST_CASE("crack tests candidates against a few chunks, and prints them as given") {
    const ScratchFolder folder;
    const std::string crack = "crack " + chunksOfWorld(folder, u64(-1623774494), 5, 1) +
                              " --candidates " +
                              folder.write("seeds", "5\n281473352936162\ngargamel\n77\n");
    CHECK(programOutput(crack).empty());
    CHECK(programOutput(crack + " --errors auto") == "281473352936162\n-1623774494\n");
    CHECK(programOutput(crack + " --errors 1 --format json") == "[281473352936162,-1623774494]\n");
    CHECK(programOutput(crack + " --errors 1 --format csv") ==
          "seed,errors\n281473352936162,1\n-1623774494,1\n");
    CHECK(
        programOutput(crack + " --errors 1 --format jsonl --output " + folder.path("out")).empty());
    CHECK(hasLine(contentsOf(folder.path("out")), R"({"seed":"-1623774494","errors":1})"));
    CHECK_THAT(programError(crack + " --force --output " + folder.path("seen")),
               says("would replace"));
}

TEST_CASE("the hashed seed picks one world") {
    CHECK(slime::world::hashOfSeed(12345) == 293737985876514017);
    // The game cannot roll the first.
    const i64 world = GENERATE(i64{1} << 62 | 1234, -5025562857975149833);
    const ScratchFolder folder;
    const std::string seen = chunksOfWorld(folder, u64(world), 50, 0, "[{},{}],");
    const std::string chunks = contentsOf(seen);
    const std::string info =
        folder.write("info", fmt::format(R"({{"worldSeedHash":"{}","slimeChunks":[{}]}})",
                                         slime::world::hashOfSeed(u64(world)),
                                         chunks.substr(0, chunks.size() - 1)));
    CHECK(programOutput(fmt::format("crack {} --hashed-seed={}", info,
                                    slime::world::hashOfSeed(u64(world)))) ==
          fmt::format("{}\n", world));
    const Exit wrong = runProgram("crack --hashed-seed 1 " + info);
    CHECK(wrong.out.empty());
    CHECK_THAT(wrong.err, says("None has that hash"));
    const Exit unasked = runProgram("crack " + info);
    CHECK(hasLine(unasked.out, std::to_string(u64(world) & kSeedMask)));
    CHECK_THAT(unasked.err, says(fmt::format("The seed is {}", world)));
}

TEST_CASE("a surveyed box is a list of chunks that are not slime") {
    std::vector<Position> slime;
    std::vector<Position> rest;
    for (i32 x = 100; x <= 115; ++x)
        for (i32 z = -40; z <= -25; ++z)
            (reference::isSlimeChunk(99, {x, z}) ? slime : rest).push_back({x, z});
    const ScratchFolder folder;
    const std::string crack = "crack " + folder.write("slime", chunkRows(slime));
    const std::string surveyed = programOutput(crack + " --surveyed 115,-40,100,-25");
    CHECK(hasLine(surveyed, "99"));
    CHECK(surveyed ==
          programOutput(crack + " --not-slime " + folder.write("rest", chunkRows(rest))));
    CHECK(surveyed.size() < programOutput(crack).size());
    CHECK_THAT(programError(crack + " --surveyed 0,0,1000,1000"), says("up to 1,000,000 chunks"));
}

TEST_CASE("--errors auto names the wrong lines once, in their own units") {
    std::mt19937_64 random(15);
    std::vector<Position> chunks;
    observe(random, 1234, true, 30, 600, chunks);
    for (Position& chunk : chunks) chunk = {16 * chunk.x + 3, 16 * chunk.z + 9};
    const ScratchFolder folder;
    const std::string crack =
        "crack --blocks " + folder.write("seen", "x z\n5 -70\n" + chunkRows(chunks) + "167 2\n");
    const Exit found = runProgram(crack + " --errors auto");
    CHECK(hasLine(found.out, "1234"));
    CHECK(found.out == programOutput(crack + " --errors 2"));
    for (const char* line : {":2: block 5,-70", ":33: block 167,2"})
        CHECK(hasLine(found.err,
                      folder.path("seen") + line + " is not slime in each of the likeliest."));
    CHECK_THAT(runProgram(crack).err,
               says("--errors auto") && says("--slime-seed") && !says("--blocks"));
}

TEST_CASE("following the suggestions leaves one seed, or seeds that are alike nearby") {
    const std::unique_ptr<Device> device = makeDevice();
    std::mt19937_64 random(16);
    std::vector<u32> rounds;
    u32 endsWithOne = 0;
    constexpr size_t kGames = sampled(3, 21);
    for (u32 game = 0; game < kGames; ++game) {
        const u64 world = random() & kSeedMask;
        Observations seen;
        observe(random, world, true, 20, 600, seen.slime.chunks);
        std::vector<u64> seeds = crackedSeeds(*device, seen);
        rounds.push_back(0);
        for (std::vector<Position> next;
             !(next = suggestChunks(seen, SlimeRule(), seeds, 10, Stop())).empty();
             ++rounds.back()) {
            for (const Position chunk : next)
                (reference::isSlimeChunk(world, {chunk.x, chunk.z}) ? seen.slime : seen.notSlime)
                    .chunks.push_back(chunk);
            const size_t before = std::exchange(seeds, crackedSeeds(*device, seen)).size();
            REQUIRE(seeds.size() < before);
        }
        CAPTURE(world);
        CHECK(std::ranges::binary_search(seeds, world));
        endsWithOne += u32{seeds.size() == 1};
    }
    std::ranges::sort(rounds);
    INFO(fmt::format("rounds: median {}, most {}; {} games end with one seed", rounds[kGames / 2],
                     rounds.back(), endsWithOne));
    CHECK(rounds[kGames / 2] <= 3);
    CHECK(endsWithOne >= kGames * 5 / 7);
}

TEST_CASE("--suggest prints chunks that the candidates disagree on") {
    const ScratchFolder folder;
    const std::vector<std::string> rows =
        linesOf(programOutput("crack data/seen-slime.txt --suggest 4"));
    REQUIRE(rows.size() == 5);
    CHECK(rows[0] == "x,z");
    const std::string all = programOutput("crack data/seen-slime.txt");
    const std::string some =
        programOutput("crack data/seen-slime.txt --not-slime " + folder.write("n", rows[1]));
    CHECK(!some.empty());
    CHECK(some.size() < all.size());
}

TEST_CASE("verify --complete names the seeds that a list lacks") {
    const ScratchFolder folder;
    const std::string solved =
        programOutput("solve " + folder.write("at", "51069 419124 -631809 -1412586"));
    CHECK(runProgram("verify --complete " + folder.write("all", solved)).status == 0);

    std::string rest = solved;
    const std::string first = "10358701894766,51069,419124\n";
    rest.erase(rest.find(first), first.size());
    const Exit lacking = runProgram("verify --complete " + folder.write("rest", rest));
    CHECK(lacking.status == 1);
    CHECK(lacking.out == "missing: seed 10358701894766 at 51069,419124\n");

    const std::string worlds =
        "verify --complete --at 51069,419124 " +
        folder.write(
            "worlds",
            outputOf("pipeline_bench worlds " +
                     folder.write("known", solved.substr(0, solved.rfind("13698339364783")))));
    CHECK(linesOf(runProgram(worlds).out).size() == 4);
    CHECK(runProgram(worlds + " --full-seeds").status == 0);

    const std::string empty = " --complete " + folder.write("empty", "");
    CHECK(runProgram("verify --at 0,0" + empty).status == 0);
    CHECK(runProgram("verify --at -631809,-1412586" + empty).out ==
          "missing: seed 13698339364783 at -631809,-1412586\n");
    CHECK_THAT(programError("verify --at 0,0 --pattern 2x2" + empty), says("solve --count"));
}

TEST_CASE("--errors auto stops before chance alone would leave a seed") {
    // Of Bedrock edition, and of a server with another slime seed.
    const std::string chunks = GENERATE(
        "33 -24 -9 38 3 -17 36 23 21 36 -35 40 13 28 -9 -14 36 -28 "
        "-32 -27 -20 -5 -24 -9 4 34 14 11 -9 -28 6 -38 23 -14 -26 20",
        "27 5 -12 22 -39 -10 -15 -13 9 37 -7 22 -19 -7 7 11 -21 -33 "
        "-32 30 -23 -17 32 -13 13 18 -25 -30 -24 -15 -40 -25 -40 0 -16 -9");
    const ScratchFolder folder;
    const std::string crack = "crack " + folder.write("seen", chunks);
    const Exit outcome = runProgram(crack + " --errors auto");
    CHECK((outcome.status == 1 && outcome.out.empty()));
    CHECK_THAT(outcome.err,
               says("fewer than 2 errors") &&
                   says(chunks.starts_with("33") ? "these are slime chunks of Bedrock edition"
                                                 : "--slime-seed"));
    CHECK_THAT(runProgram(crack + " --errors 3").err, says("Chance alone would give 170"));
}

}  // namespace
}  // namespace slime::test
