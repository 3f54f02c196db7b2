// `clusters` against a plain flood fill, from the kernel to the command.
#include <hwy/targets.h>

#include "support/devices.h"
#include "support/random_clusters.h"
#include "support/rows.h"
#include "tasks/clusters/cluster_task.h"

namespace slime::test {
namespace {

using ChunkSet = std::set<reference::Chunk>;

// Every solid rectangle of the group that lies within no other.
std::vector<ChunkSet> rectanglesWithin(const ChunkSet& group) {
    std::vector<ChunkSet> solid;
    for (const auto [west, north] : group) {
        for (const auto [east, south] : group) {
            ChunkSet box;
            for (i32 x = west; x <= east; ++x)
                for (i32 z = north; z <= south; ++z) box.insert({x, z});
            if (!box.empty() && std::ranges::includes(group, box)) solid.push_back(box);
        }
    }
    std::vector<ChunkSet> largest;
    std::ranges::copy_if(solid, std::back_inserter(largest), [&](const ChunkSet& box) {
        return std::ranges::count_if(solid, [&](const ChunkSet& other) {
                   return std::ranges::includes(other, box);
               }) == 1;
    });
    return largest;
}

std::pair<Position, std::string> drawingOf(const ChunkSet& chunks) {
    const auto [north, south] = std::ranges::minmax(chunks, {}, &reference::Chunk::z);
    std::string pattern;
    for (i32 z = north.z; z <= south.z; ++z, pattern += '/')
        for (i32 x = chunks.begin()->x; x <= chunks.rbegin()->x; ++x)
            pattern += chunks.contains({x, z}) ? '#' : '?';
    pattern.pop_back();
    return {{chunks.begin()->x, north.z}, pattern};
}

// The result, from every chunk in turn.
std::string floodFilledCsv(const ClusterQuery& query) {
    std::set<std::tuple<i64, SquaredDistance, i32, i32, i64, std::string>> rows;
    const ClusterRules& rules = query.rules;
    for (u64 i = 0; i < query.where.size() * query.seeds.size(); ++i) {
        const u64 seed = query.seeds[i / query.where.size()];
        const Position at = query.where.at(i % query.where.size());
        const ChunkSet group = reference::groupOf(seed, {at.x, at.z}, referenceRule(rules.rule));
        for (const ChunkSet& chunks :
             rules.kind == ClusterKind::group ? std::vector{group} : rectanglesWithin(group)) {
            if (!chunks.contains({at.x, at.z})) continue;
            const auto [corner, pattern] = drawingOf(chunks);
            rows.emplace(-std::ssize(chunks), Nearest{rules.center, 0}.distanceTo(corner), corner.x,
                         corner.z, i64(seed), pattern);
        }
    }
    std::string csv = "seed,x,z,chunks,pattern\n";
    for (u64 rank = 0; const auto& [fewer, distance, x, z, seed, pattern] : rows)
        if (++rank <= rules.top)
            csv += fmt::format("{},{},{},{},{}\n", seed, x, z, -fewer, pattern);
    return csv;
}

std::string clustersCsv(const ClusterQuery& query) {
    return csvOf(ClusterTask(only(makeDevice(16)), query));
}

TEST_CASE("the kernel finds the reference's groups, with redraws and to the ends of 32 bits") {
    const auto device = makeDevice(16);
    std::mt19937_64 random(30);
    u64 groups = 0;
    for (u32 round = 0; round < 16; ++round)
        groups += checkRandomClusters(*device->clusterFinder(), random,
                                      SlimeRule(round % 4 == 0 ? -424242 : kUsualSlimeSeed));
    CHECK(groups > 3000);
}

TEST_CASE("every instruction set peels alike, in both editions", "[host]") {
    const ScanArea area{{{-9, 500}, {50, 699}}, 0, 60, 200};
    for (const SlimeRule rule : {SlimeRule(), SlimeRule::bedrock()}) {
        const ClusterCase test{"", rule, {7}, area, 3};
        const std::vector<Spot> expected = test.referenceGroups();
        CHECK(expected.size() > 20);
        for (i64 targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
            hwy::SetSupportedTargetsForTest(targets & -targets);
            CHECK((test.groupsBy(*makeDevice()->clusterFinder()) == expected));
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

TEST_CASE("a cluster of the least size outlasts its peels, and a chunk less may not", "[host]") {
    const auto outlasts = [](u32 peels, const std::function<bool(i32, i32)>& isSlime) {
        std::vector<u32> bits(32);
        for (u32 i = 0; i < 32 * 32; ++i)
            bits[i / 32] |= u32{isSlime(i32(i / 32) - 16, i32(i % 32) - 16)} << i % 32;
        for (; peels != 0; --peels) {
            const std::vector<u32> old = bits;
            for (u32 i = 1; i < 31; ++i) bits[i] = peeledWord(old[i], old[i - 1], old[i + 1], 0, 0);
        }
        return std::ranges::count(bits, 0U) != std::ssize(bits);
    };
    for (u32 peels = 1; peels <= kMostPeels; ++peels) {
        CAPTURE(peels);
        for (const u32 length : {2 * peels, 2 * peels + 1}) {
            const auto inLine = [&](i32 x, i32 z) { return u32(x) < length && z == 0; };
            CHECK(outlasts(peels, inLine) == (peelsFor(ClusterKind::rectangle, length) == peels));
        }
        // So many chunks lie within the reach of a tree that vanishes.
        u32 within = 0;
        for (i32 i = 0; i < 32 * 32; ++i)
            within +=
                u32{std::min(std::abs(i / 32 - 16), std::abs(i / 32 - 17)) + std::abs(i % 32 - 16) <
                    i32(peels)};
        CHECK(peelsFor(ClusterKind::group, within) == peels - 1);
        CHECK(peelsFor(ClusterKind::group, within + 1) == peels);
    }
}

TEST_CASE("the list is that of a flood fill, for regions and lists of both editions") {
    std::mt19937_64 random(31);
    for (u32 round = 0; round < 12; ++round) {
        const bool isBedrock = round % 6 >= 4;
        const Position center{
            std::array{0, i32(kTileSide), kLastWorldChunk}.at(round % 3) + i32(random() % 9),
            std::array{kFirstWorldChunk, -i32(kTileSide), 0}.at(random() % 3)};
        const Region region =
            round % 4 < 2 ? Region::around(center, isBedrock ? 40 : 130, Shape(random() % 3))
                          : Region::between(center, chunkAt(center, {8, 520}));
        const ClusterQuery query{
            isBedrock ? std::vector<u64>{0} : std::vector{random(), random()},
            round % 5 == 3 ? Where(Where(region).list(0, 9000).positions) : Where(region),
            {ClusterKind(round % 2), u64{1} << random() % 14, chunkAt(center, {5, -7}),
             isBedrock ? SlimeRule::bedrock() : SlimeRule()}};
        CAPTURE(round, query.rules.top);
        const std::string expected = floodFilledCsv(query);
        CHECK(linesOf(expected).size() > 1);
        CHECK(clustersCsv(query) == expected);
    }
}

TEST_CASE("a large cluster is found from every side of a patch, and from one chunk in the area") {
    // The 4x4 has a chunk that gains, and the 5x5 takes every peel.
    const auto [seed, at, side] = GENERATE(table<u64, Position, i32>(
        {{3687506743285, {1210170, -401013}, 4}, {10358701894766, {51069, 419124}, 5}}));
    const auto device = makeDevice();
    const std::unique_ptr<ClusterFinder> finder = device->clusterFinder();
    for (const ClusterKind kind : {ClusterKind::group, ClusterKind::rectangle}) {
        const auto isFoundIn = [&, world = seed, least = u32(side * side)](Outline outline) {
            const ClusterPatches patches(outline);
            return !finder
                        ->candidatesOf(patches.peeling(SlimeRule(), {&world, 1}, 0,
                                                       u32(patches.count()), kind, least))
                        .empty();
        };
        for (i32 shift = -6; shift <= 6; ++shift)
            CHECK(isFoundIn({chunkAt(at, {shift - 247, shift - 503}), chunkAt(at, {20, 20})}));
        for (const Cell corner : {Cell{0, 0}, {side - 1, 0}, {0, side - 1}, {side - 1, side - 1}})
            CHECK(isFoundIn({chunkAt(at, corner), chunkAt(at, corner)}));
        const ClusterQuery query{{seed}, Where(Region::between(at, at)), {kind, 3, {}}};
        CHECK(clustersCsv(query) == floodFilledCsv(query));
    }
}

TEST_CASE("the seed 1234 has four groups of 9 chunks, which verify and show take") {
    const ScratchFolder folder;
    const std::string csv = programOutput("clusters --seed 1234 --radius 500 --top 5");
    CHECK(csv == floodFilledCsv({{1234},
                                 Where(Region::around({}, 500, Shape::square)),
                                 {ClusterKind::group, 5, {}}}));
    const std::vector<std::string> lines = linesOf(csv);
    CHECK((lines.at(4).find(",9,") != std::string::npos &&
           lines.at(5).find(",8,") != std::string::npos));
    const std::string file = folder.write("rows.csv", csv);
    CHECK_THAT(runProgram("verify " + file).err, says("5 right, 0 wrong"));
    CHECK_THAT(runShell("pipeline_bench show " + file).err, says("A 6 by 4 pattern"));
    folder.write(
        "rows.csv",
        lines.front() + "\n1234,-294,-133,25,###\n1234,-294,-133,3,###\n1234,-294,-133,6,6x1\n");
    CHECK_THAT(runProgram("verify " + file).out, says("chunks is 3, and not 25") && says(":3: ") &&
                                                     says("neither a whole group") &&
                                                     !says(":4: "));
    // Its corner is not in it.
    CHECK_THAT(programOutput("clusters --seed 1234 --radius 500 --top 1 --format table"),
               says("-292,-134"));
}

TEST_CASE("shards and a resumed run give the rows of a whole one") {
    const ScratchFolder folder;
    const std::string search =
        GENERATE("clusters --seed 5 --radius 144000 --shape circle --top 300 --blocks",
                 "clusters --seed 5 --radius 7000 --rectangles --slime-seed 7");
    const std::string whole = programOutput(search);
    const std::string inFolder = search + " --run-dir " + folder.path("run");
    programOutput(inFolder + " --shard 1/2");
    CHECK(runShell("pipeline_bench merge " + folder.path("run")).status != 0);
    const Exit resumed = runProgram(inFolder);
    CHECK_THAT(resumed.err, says("Resuming"));
    CHECK(resumed.out == whole);
    CHECK(outputOf("pipeline_bench merge " + folder.path("run")) == whole);
}

TEST_CASE("clusters says what it lacks", "[host]") {
    CHECK_THAT(programError("clusters --radius 5"), says("--seed"));
    CHECK_THAT(programError("clusters --seed 1 --top 0"), says("--top"));
    CHECK_THAT(programError("clusters --seed 1 --kernel patch-farm"), says("stage cluster"));
    CHECK_THAT(programError("solve --at 0,0 --kernel peel-clusters"), says("`clusters`"));
}

}  // namespace
}  // namespace slime::test
