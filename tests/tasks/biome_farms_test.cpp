// Farms with biomes, floors and servers' ranges, against searches that score everything.
#include <fmt/ranges.h>

#include <random>

#include "support/catch.h"
#include "support/devices.h"
#include "support/known_worlds.h"
#include "support/sample.h"
#include "tasks/farm/recount.h"
#include "tasks/farm/spacing.h"

namespace slime::test {
namespace {

// A seed, and a place in it that has a biome without slimes close by.
struct BarrenPlace {
    explicit BarrenPlace(std::mt19937_64& random) {
        static const std::vector<CsvRow> kRows = knownWorlds("biomes.csv");
        const CsvRow* row = nullptr;
        while (row == nullptr || row->fields[6] == "other" || (*row)[4] > kHighestFloor ||
               (*row)[4] < -63)
            row = &kRows[random() % kRows.size()];
        seed = (*row)[0];
        block = {(*row)[3], (*row)[5]};
        std::vector<i32>& floors = rules.spawning.floors = {i32((*row)[4])};
        for (u64 more = random() % 2 * (random() % 4); more != 0 && floors.back() < 30; --more)
            floors.push_back(floors.back() + 3 + i32(random() % 7));
        rules.height = u32(random() % 30);
        if (random() % 2 == 0) rules.spawning.range = 32 + i32(random() % 97);
        rules.spawning.uprightRange =
            random() % 3 == 0 ? 32 + i32(random() % 97) : rules.spawning.range;
        if (random() % 3 == 0) rules.spawning.spawnRange = 1 + i32(random() % 7);
        rules.biomes = std::make_shared<FarmBiomes>(row->generator(1, 2), floors, nullptr);
        options = fmt::format(
            "--minecraft {} --world-type {} --floors={} --height {} --range {},{} --spawn-range {}",
            row->fields[1], row->fields[2], fmt::join(floors, ","), rules.height,
            rules.spawning.range, rules.spawning.uprightRange, rules.spawning.spawnRange);
    }

    // One block after another, as the reference page defines it.
    i64 scoreOn(Block stand, bool withBiomes) const {
        const world::Ground ground = rules.biomes->groundOf(u64(seed));
        const auto [floors, level, upright, spawnRange] = rules.spawning;
        i64 blocks = 0;
        for (i64 x = stand.x - 128; x <= stand.x + 128; ++x) {
            for (i64 z = stand.z - 128; z <= stand.z + 128; ++z) {
                const Position chunk = chunkOf(Block{x, z});
                const Block middle = middleOfChunk(chunk);
                if (!reference::isSlimeChunk(u64(seed), {chunk.x, chunk.z}, kUsualSlimeSeed) ||
                    (spawnRange < 8 &&
                     std::hypot(double(middle.x - stand.x) - 0.5,
                                double(middle.z - stand.z) - 0.5) >= 16 * spawnRange))
                    continue;
                for (const i32 y : floors) {
                    const i64 across =
                        (x - stand.x) * (x - stand.x) + (z - stand.z) * (z - stand.z);
                    const i64 up = i64{rules.feetY() - y} * (rules.feetY() - y);
                    blocks +=
                        i64{across + up > 576 &&
                            across * upright * upright + up * level * level <=
                                i64{level} * level * upright * upright &&
                            (!withBiomes || ground.biomeAt({x, y, z}) == world::Biome::other)};
                }
            }
        }
        return blocks;
    }

    i64 seed;
    Block block;
    FarmRules rules{ScoreBy::blocks, "ring", 24, {}};
    std::string options;
};

TEST_CASE("the reference counts the blocks that the definition does", "[host]") {
    std::mt19937_64 random(26);
    u32 partlyLost = 0;
    for (size_t round = 0; round < sampled(8, 40); ++round) {
        const BarrenPlace place(random);
        const Recounter recounter(place.rules);
        const auto [x, z] = chunkOf(place.block);
        const i64 expected = place.scoreOn(place.block, true);
        CAPTURE(place.seed, place.options);
        CHECK(recounter.counter()
                  .standingOn(recounter.worldOf(u64(place.seed)), {x, z}, place.block.x,
                              place.block.z)
                  .spawningBlocks == expected);
        partlyLost += u32{expected != 0 && expected != place.scoreOn(place.block, false)};
    }
    CHECK(partlyLost >= sampled(8, 40) / 2);
}

// Best first, and with ties nearest to the middle.
std::vector<Site> everySite(const FarmRules& rules, i64 seed, Position middle, u32 radius) {
    const Recounter recounter(rules);
    const Region region = Region::around(middle, radius, Shape::square);
    std::vector<Site> sites(region.size());
    for (u64 i = 0; i < region.size(); ++i)
        sites[i] = {seed, region.at(i), recounter.scoreAt(u64(seed), region.at(i))};
    std::ranges::sort(sites, {},
                      [&](const Site& site) { return Ranking{middle, 0, 0, 0}.rankOf(site); });
    return sites;
}

std::vector<Site> sitesIn(const std::string& csv) {
    std::vector<Site> sites;
    std::ranges::transform(csvRowsOf(csv), std::back_inserter(sites), [](const CsvRow& row) {
        return Site{row[0], {i32(row[1]), i32(row[2])}, u32(row[6])};
    });
    return sites;
}

TEST_CASE("a ranking with biomes is that of scoring every site") {
    std::mt19937_64 random(2026);
    u32 changedByBiomes = 0;
    const size_t rounds = sampled(4, 30);
    for (size_t round = 0; round < rounds; ++round) {
        const BarrenPlace place(random);
        const Position middle = chunkOf(place.block);
        const auto radius = u32(round % 5 == 4 ? 70 : 10 + random() % 20);
        const std::vector<Site> all = everySite(place.rules, place.seed, middle, radius);
        const auto apart = u32(std::array{0, 3, 16}[round % 3]);
        const u64 top = round % 4 == 3 ? 0 : 1 + random() % 12;
        const u32 least = top == 0 ? all[random() % 200].score : 0;
        std::vector<Site> expected;
        Spacing spacing(apart);
        for (const Site& site : all)
            if (site.score >= least && (top == 0 || expected.size() < top) &&
                spacing.takeIfFree(0, site.at))
                expected.push_back(site);
        const std::string query =
            fmt::format("farm --seed={} {} --center={},{} --radius {} --apart {} {} {}", place.seed,
                        place.options, middle.x, middle.z, radius, apart,
                        top == 0 ? "--at-least" : "--top", top == 0 ? least : top);
        CAPTURE(query);
        CHECK((sitesIn(programOutput(query)) == expected));
        changedByBiomes += u32{sitesIn(programOutput(query + " --no-biomes")) != expected};
    }
    CHECK(changedByBiomes > rounds / 2);
}

TEST_CASE("worlds have their known best farm, with biomes and without") {
    const std::vector<CsvRow> rows = knownWorlds("farms.csv");
    for (const CsvRow& row : std::span(rows).first(sampled(3, 20))) {
        const std::string query =
            fmt::format("farm --seed={} --minecraft {} --floors={} --radius 312 --top 1", row[0],
                        row.fields[1], row[2]);
        CHECK(linesOf(programOutput(query)).at(1) ==
              fmt::format("{},{},{},default,{}", row[0],
                          fmt::join(std::span(row.fields).subspan(3, 6), ","), row.fields[1],
                          row[2]));
        CHECK((sitesIn(programOutput(query + " --no-biomes")) ==
               std::vector<Site>{{row[0], {i32(row[9]), i32(row[10])}, u32(row[11])}}));
    }
}

TEST_CASE("servers' ranges have their known best farm") {
    const auto [options, ending] = GENERATE(table<std::string, std::string>({
        {"--range 80", "691,-1994,5245,80"},
        {"--range 56,128", "2092,-2324,3398,\"56,128\""},
        {"--range 88 --spawn-range 4", "689,-2007,4607,88,4"},
        {"--spawn-range 9 --range 128", "621,-2040,10453"},
    }));
    CHECK(programOutput("farm --seed 1234 --radius 312 --top 1 --no-biomes " + options)
              .ends_with(ending + '\n'));
}

TEST_CASE("shards and a resumed run keep the biomes and the floors") {
    const ScratchFolder folder;
    const std::string query =
        "farm --seed=-205665648088518105 --minecraft 1.21.4 --floors=-63,-60,-20 "
        "--region=-20000,-1500,20000,1500 --top 5";
    const std::string expected = programOutput(query);
    REQUIRE(csvRowsOf(expected).size() == 5);
    const std::string stored = query + " --run-dir " + folder.path("run");
    CHECK(programOutput(stored + " --shard 1/2").empty());
    CHECK_THAT(programError(stored + " --no-biomes"), says("for another query"));
    CHECK(programOutput(stored) == expected);
    CHECK(outputOf("pipeline_bench merge " + folder.path("run")) == expected);
    CHECK(runShell("pipeline_bench verify " + folder.write("rows", expected)).status == 0);
}

TEST_CASE("over all seeds, a row has the first full seed that loses no block") {
    const std::string query = "farm --at 51071,419126 --mask 5x5 --at-least 25 --minecraft 1.21";
    const CsvRow plain = csvRowsOf(programOutput(query + " --no-biomes")).at(0);
    const CsvRow full = csvRowsOf(programOutput(query)).at(0);
    CHECK(plain[0] == 10358701894766);
    CHECK(std::ranges::equal(std::span(plain.fields).subspan(1),
                             std::span(full.fields).subspan(1, 7)));
    REQUIRE(full[0] == plain[0] + (i64{2} << 48));
    for (i64 top = 0; top <= 2; ++top) {
        const std::string standing =
            fmt::format("farm --seed {} --blocks --radius 0 --center {},{} --minecraft 1.21",
                        plain[0] + (top << 48), plain[4], plain[5]);
        CHECK((csvRowsOf(programOutput(standing)).at(0)[6] == plain[6]) == (top == 2));
    }
}

// The kernels then count in steps of two blocks and more.
TEST_CASE("over all seeds, many floors rank as the reference scores them", "[gpu]") {
    const std::string query = "farm --at 229,436 --no-biomes --apart 0 ";
    const std::vector<CsvRow> one = csvRowsOf(programOutput(query + "--top 300"));
    const std::vector<Site> many = sitesIn(programOutput(query + "--floors=-63,-60,-57 --top 3"));
    const Recounter recounter(FarmRules{.by = ScoreBy::blocks,
                                        .mask = "ring",
                                        .height = 24,
                                        .ranking = {},
                                        .spawning = {{-63, -60, -57}}});
    u32 best = 0;
    for (const CsvRow& row : one) best = std::max(best, recounter.scoreAt(u64(row[0]), {229, 436}));
    REQUIRE(many.size() == 3);
    CHECK(many[0].score == best);
    CHECK((sitesIn(programOutput(query +
                                 fmt::format("--floors=-63,-60,-57 --at-least {}", many[2].score)))
               .at(2) == many[2]));
}

TEST_CASE("a hunt's rows lose no block") {
    const ScratchFolder folder;
    const std::string rows =
        runProgram("farm --hunt --radius 30 --time-limit 1 --floors=-63,-59").out;
    REQUIRE(!csvRowsOf(rows).empty());
    const std::string verify = "pipeline_bench verify " + folder.write("rows", rows);
    CHECK(runShell(verify).status == 0);
    CHECK(runShell(verify + " --no-biomes").status == 0);
}

}  // namespace
}  // namespace slime::test
