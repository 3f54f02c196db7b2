// Climate, biomes, the surface and the spawn, against known answers.
#include "support/catch.h"
#include "support/known_worlds.h"
#include "world/ground.h"
#include "world/spawn.h"

namespace slime::test {
namespace {

constexpr u64 kWorkedSeed = -205665648088518105;

TEST_CASE("cells have their known climate") {
    const std::vector<CsvRow> rows = knownWorlds("climate.csv");
    REQUIRE(rows.size() == 60);
    for (const CsvRow& row : rows) {
        const world::Climate climate(u64(row[0]), row.generator(0, 1).type);
        const world::ColumnClimate column = climate.columnAt(row[2], row[4]);
        CAPTURE(row.fields);
        CHECK(std::vector{
                  climate.valueAt(climate.placeOf(row[2], row[4]), world::Climate::temperature),
                  column.humidity, column.continentalness, column.erosion,
                  column.depthAt(i32(row[3])), column.weirdness} ==
              std::vector{row[5], row[6], row[7], row[8], row[9], row[10]});
    }
}

TEST_CASE("blocks have their known biome, alone and as part of a floor") {
    const std::vector<CsvRow> rows = knownWorlds("biomes.csv");
    REQUIRE(rows.size() == 600);
    for (const CsvRow& row : rows) {
        const world::Ground ground(u64(row[0]), row.generator(1, 2));
        const world::Point3 block{row[3], i32(row[4]), row[5]};
        CAPTURE(row.fields);
        CHECK(world::kBiomeNames.at(size_t(ground.biomeAt(block))) == row.fields[6]);
        const auto floors =
            ground.floorsOf(chunkOf(Block{block.x, block.z}), std::array{7, block.y});
        CHECK(floors.at(1).at(size_t(16 * (block.x & 15) + (block.z & 15))) ==
              ground.biomeAt(block));
    }
}

TEST_CASE("worlds have their known spawn") {
    const std::vector<CsvRow> rows = knownWorlds("spawn.csv");
    REQUIRE(rows.size() == 100);
    for (const CsvRow& row : rows) {
        CAPTURE(row.fields);
        CHECK((world::spawnOf(u64(row[0]), row.generator(1, 2)) == Block{row[3], row[4]}));
    }
    CHECK((world::spawnOf(5, {.type = world::WorldType::flat}) == Block{8, 8}));
    CHECK_FALSE(world::spawnOf(5, {{{1, 17, 1}, "1.17.1"}}));
}

TEST_CASE("the surface and sulfur caves are where they are known to be") {
    const world::Ground ground(kWorkedSeed, {});
    CHECK(ground.surfaceAt({-4627, 1431}) == world::Surface::land);
    CHECK(ground.surfaceAt({11900, 100}) == world::Surface::mushroom);
    CHECK(ground.surfaceAt({200, 4900}) == world::Surface::ocean);
    CHECK(ground.surfaceAt({0, 1700}) == world::Surface::river);
    CHECK(ground.isSulfurCaveAt({0, 0, 2096}));
    CHECK_FALSE(ground.isSulfurCaveAt({-4627, -63, 1431}));
    CHECK_FALSE(world::Ground(kWorkedSeed, {{{26, 1, 2}, "26.1.2"}}).isSulfurCaveAt({0, 0, 2096}));
}

TEST_CASE("versions compare by their numbers") {
    const auto version = [](const char* name) {
        return world::Version::named(name).value_or(world::Version());
    };
    CHECK(version("1.21.11").prefersFitSpawnAtAnyDistance());
    CHECK_FALSE(version("1.21").prefersFitSpawnAtAnyDistance());
    CHECK_FALSE(version("1.9").hasClimate());
    CHECK((version("1.18").hasClimate() && !version("1.18.2").hasDeepDark()));
    CHECK(version("27.1").hasSulfurCaves());
    for (const char* text : {"", "1", "1.", "1.x", "21.4", "1.21.4.1", "1.21.", "-1.2", "24w14a"})
        CHECK_FALSE(world::Version::named(text));
}

}  // namespace
}  // namespace slime::test
