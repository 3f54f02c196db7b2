// The biomes that a save has stored.
#include <fmt/format.h>
#include <lz4.h>

#include "io/text/line_reader.h"
#include "save/regions.h"
#include "support/catch.h"
#include "support/known_worlds.h"
#include "support/saves.h"
#include "world/ground.h"

namespace slime::test {
namespace {

using world::Biome;

// Below this chunk, the seed has the deep dark.
constexpr i64 kDarkSeed = -205665648088518105;
constexpr Position kDarkChunk{-290, 89};

std::string mixedBiome(i32 x, i32 y, i32 z) {
    return std::array{"plains", "mushroom_fields", "deep_dark", "river", "desert"}.at(
        size_t(x + 3 * z + 7 * (y + 16)) % size_t(2 + (y + 16) / 4 % 4));
}

std::string plainsAt(Position at, const NbtFields& more = {{"Status", nbtString("full")}}) {
    return chunkWith(at, [](i32, i32, i32) { return "plains"; }, more);
}

std::string asLz4Blocks(const std::string& bytes) {
    const auto piece = [](char method, const std::string& packed, size_t size) {
        return "LZ4Block" + (method + bigEndian(__builtin_bswap32(u32(packed.size())), 4)) +
               bigEndian(__builtin_bswap32(u32(size)), 4) + bigEndian(0, 4) + packed;
    };
    std::string packed(size_t(LZ4_compressBound(int(bytes.size()))), '\0');
    packed.resize(size_t(LZ4_compress_default(&bytes[100], packed.data(), int(bytes.size() - 100),
                                              int(packed.size()))));
    return piece(0x16, bytes.substr(0, 100), 100) + piece(0x26, packed, bytes.size() - 100) +
           piece(0x16, "", 0);
}

struct SaveWithGround : ScratchFolder {
    explicit SaveWithGround(const std::vector<RegionEntry>& chunks, i64 seed = kDarkSeed,
                            const std::string& version = "1.21.4") {
        writeBelow(*this, "save/level.dat",
                   levelDat(version, {{"WorldGenSettings", generation(seed)}}));
        setChunks(chunks);
    }

    void setChunks(const std::vector<RegionEntry>& chunks) const {
        writeBelow(*this,
                   fmt::format("save/region/r.{}.{}.mca", chunks[0].at.x >> 5, chunks[0].at.z >> 5),
                   regionFile(chunks));
    }

    Biome inDarkChunk(i32 y) const {
        const auto [x, z] = middleOfChunk(kDarkChunk);
        return world::Ground(kDarkSeed, {}, regions).biomeAt({x, y, z});
    }

    std::shared_ptr<Regions> regions = std::make_shared<Regions>(path("save/region"));
    std::string option = " --save " + path("save");
};

TEST_CASE("stored cells come back, however they are packed") {
    const std::string chunk = chunkWith(kDarkChunk, mixedBiome);
    const auto [kind, packed] = GENERATE_REF(table<int, std::string>({{1, deflated(chunk, true)},
                                                                      {2, deflated(chunk, false)},
                                                                      {3, chunk},
                                                                      {4, asLz4Blocks(chunk)},
                                                                      {130, ""}}));
    const SaveWithGround save({{kDarkChunk, packed, char(kind)}});
    save.write("save/region/c.-290.89.mcc", deflated(chunk, false));
    const auto stored = save.regions->chunkAt(kDarkChunk);
    REQUIRE(stored);
    u32 wrong = 0;
    for (i32 cell = 0; cell < 100 * 16; ++cell) {
        const i32 y = cell / 16 - 18;
        const std::string name = mixedBiome(cell % 4, std::clamp(y, -16, 79), cell / 4 % 4);
        const std::string_view found =
            world::kBiomeNames.at(size_t(stored->at(cell % 4 - 8, y, cell / 4 % 4)));
        wrong += u32{found != (contains(name, "_") ? name : "other")};
    }
    CHECK(wrong == 0);
    CHECK_FALSE(save.regions->damageNote());
}

TEST_CASE("a block takes the biome of its winning cell's chunk, stored or not") {
    const SaveWithGround save({{kDarkChunk, plainsAt(kDarkChunk), 3}});
    const world::Ground ground(kDarkSeed, {}, save.regions);
    const world::FloorBiomes floor = ground.floorsOf(kDarkChunk, std::array{-63}).at(0);
    const auto hash = u64(world::hashOfSeed(kDarkSeed));
    for (u32 i = 0; i < 256; ++i) {
        const world::Point3 block{16 * kDarkChunk.x + i64{i / 16}, -63,
                                  16 * kDarkChunk.z + i64{i % 16}};
        const world::Point3 cell = world::cellOfBlock(
            block, [&](world::Point3 near) { return world::jitterOf(hash, near); });
        const bool isStored = cell.x >> 2 == kDarkChunk.x && cell.z >> 2 == kDarkChunk.z;
        CHECK(floor.at(i) == (isStored ? Biome::other : Biome::deepDark));
        CHECK(ground.biomeAt(block) == floor.at(i));
    }
    CHECK((floor.deepDark.any() && !floor.deepDark.all()));
}

TEST_CASE("a chunk without biomes is computed, and an old one keeps its own above the deep dark") {
    const auto old = [](const Nbt& biomes, const char* status) {
        return nbtFile({{"Level", nbtCompound({{"xPos", nbtInt(kDarkChunk.x)},
                                               {"zPos", nbtInt(kDarkChunk.z)},
                                               {"Status", nbtString(status)},
                                               {"Biomes", biomes}})}});
    };
    const auto mushrooms = [](const NbtFields& more) {
        return chunkWith(kDarkChunk, [](i32, i32, i32) { return "mushroom_fields"; }, more);
    };
    std::vector<i64> columns(256, 1);
    for (const size_t middle : {6 * 16 + 6, 6 * 16 + 10, 10 * 16 + 6, 10 * 16 + 10})
        columns[middle] = 15;
    const Nbt starts = nbtString("minecraft:structure_starts");
    const auto [chunk, below, above] = GENERATE_REF(table<std::string, Biome, Biome>({
        {mushrooms({{"Status", nbtString("biomes")}}), Biome::mushroomFields,
         Biome::mushroomFields},
        {mushrooms({{"Status", starts}}), Biome::deepDark, Biome::other},
        {mushrooms({{"Status", starts}, {"below_zero_retrogen", nbtCompound({})}}), Biome::deepDark,
         Biome::mushroomFields},
        {old(nbtArray(1, columns), ""), Biome::deepDark, Biome::mushroomFields},
        {old(nbtArray(4, std::vector<i64>(1024, 14)), "full"), Biome::deepDark,
         Biome::mushroomFields},
        {old(nbtArray(4, std::vector<i64>(1024, 14)), "biomes"), Biome::deepDark, Biome::other},
    }));
    const SaveWithGround save({{kDarkChunk, chunk, 3}});
    CHECK(save.inDarkChunk(-63) == below);
    CHECK(save.inDarkChunk(120) == above);
    CHECK_FALSE(save.regions->damageNote());
}

TEST_CASE("a chunk that cannot be read is computed, and counted") {
    const std::string sound = regionFile({{kDarkChunk, deflated(plainsAt(kDarkChunk), false)}});
    const auto holding = [](const std::string& packed, char kind) {
        return regionFile({{kDarkChunk, packed, kind}});
    };
    const auto withBiomes = [&](const Nbt& palette, const std::vector<i64>& data) {
        const Nbt biomes = nbtCompound({{"palette", palette}, {"data", nbtArray(8, data)}});
        return holding(
            plainsAt(
                kDarkChunk,
                {{"sections", nbtList({nbtCompound({{"Y", nbtByte(0)}, {"biomes", biomes}})})}}),
            3);
    };
    const Nbt three = nbtList({nbtString("a"), nbtString("b"), nbtString("c")});
    const std::string file =
        GENERATE_REF(sound.substr(0, sound.size() - 9), sound.substr(0, 4096), holding("junk", 2),
                     holding("junk", 4), holding("junk", 9), holding("", char(130)),
                     holding(plainsAt({0, 0}), 3), withBiomes(three, {0}),
                     withBiomes(three, {3, 0}), withBiomes(nbtList({}), {}));
    const SaveWithGround save({{kDarkChunk, ""}});
    writeBelow(save, "save/region/r.-10.2.mca", file);
    const Exit outcome = runShell("pipeline_bench biomes --at -4632,-63,1432" + save.option);
    CHECK(outcome.out == "x,y,z,biome\n-4632,-63,1432,deep_dark\n");
    CHECK_THAT(outcome.err, says("1 chunk of the save could not be read"));
}

TEST_CASE("a farm counts the ground that a save has, and leaves the save as it was") {
    std::vector<RegionEntry> chunks;
    for (i32 i = 0; i < 20 * 20; ++i) {
        const Position at{32 + i / 20, -128 + i % 20};
        chunks.push_back(
            {at,
             nbtFile(
                 {{"Level", nbtCompound({{"xPos", nbtInt(at.x)},
                                         {"zPos", nbtInt(at.z)},
                                         {"Biomes", nbtArray(1, std::vector<i64>(256, 14))}})}}),
             3});
    }
    const std::string version = GENERATE("1.21.4", "1.12.2");
    const SaveWithGround save(chunks, 1234, version);
    const std::string listing =
        "cd " + save.path("save") + " && find . -printf '%p %s %T@\\n' | sort";
    const std::string before = outputOf(listing);
    const std::string farm = "pipeline_bench farm --radius 10 --center 38,-128 --top 1";
    const std::string rows = outputOf(farm + save.option + " --run-dir " + save.path("run"));
    CHECK_THAT(rows, says("floors,ground\n") && says(",save\n"));
    CHECK(csvRowsOf(outputOf(farm + " --seed 1234 --minecraft " + version)).at(0)[6] == 10453);
    CHECK(csvRowsOf(rows).at(0)[6] < 9000);
    CHECK(outputOf("pipeline_bench merge " + save.path("run")) == rows);
    const std::string verify = "pipeline_bench verify " + save.write("rows", rows);
    CHECK(runShell(verify + save.option).status == 0);
    CHECK_THAT(runShell(verify).err, says("give it with --save"));
    CHECK(outputOf(listing) == before);
    CHECK_THAT(runShell("pipeline_bench farm --seed 5 | pipeline_bench verify -" + save.option).err,
               says("the row is of seed \"5\", and the save of seed 1234"));
    CHECK(outputOf(fmt::format("cp -r {0} {0}2 && {1} --save {0}2 --run-dir {2}", save.path("save"),
                               farm, save.path("run"))) == rows);

    save.setChunks({chunks[0]});
    CHECK(runShell(verify + save.option).status == 1);
    CHECK_THAT(runShell("pipeline_bench merge " + save.path("run")).err, says("have changed"));
}

}  // namespace
}  // namespace slime::test
