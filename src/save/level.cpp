#include "save/level.h"

#include <fmt/format.h>

#include <cmath>

#include "io/text/messages.h"
#include "io/text/unicode.h"
#include "save/packed.h"

namespace slime {
namespace {

using world::Version;
using world::WorldType;

// A pre-release counts as its release. A weekly snapshot gets the first release with its rules.
Version versionOf(const Tag& data) {
    const std::string_view name = data["Version"]["Name"].word();
    if (auto named = Version::named(name.substr(0, name.find_first_not_of("0123456789."))))
        return *std::move(named);
    const i64 number = data["DataVersion"].integer().value_or(0);
    if (number > 4054) return {{1, 21, 2}, "1.21.2"};
    if (number >= 3080) return {{1, 19, 0}, "1.19"};
    if (number >= 2825) return {{1, 18, 0}, "1.18"};
    return number != 0 ? Version{{1, 17, 0}, "1.17"} : Version{{1, 8, 0}, "1.8"};
}

void readGeneratorSince116(const Tag& settings, Level& level) {
    const Tag generator = settings["dimensions"]["minecraft:overworld"]["generator"];
    const Tag source = generator["biome_source"];
    const std::string_view noise = generator["settings"].word();
    const bool hasUsualBiomes = source["type"].word() == "minecraft:vanilla_layered" ||
                                (source["type"].word() == "minecraft:multi_noise" &&
                                 source["preset"].word() == "minecraft:overworld");
    WorldType& type = level.generator.type;
    type = WorldType::custom;
    if (generator["type"].word() == "minecraft:flat") {
        type = WorldType::flat;
        level.biome = generator["settings"]["biome"].word();
    } else if (source["type"].word() == "minecraft:fixed") {
        type = WorldType::singleBiome;
        level.biome = source["biome"].word();
    } else if (generator["type"].word() == "minecraft:noise" && hasUsualBiomes) {
        if (noise == "minecraft:overworld" || noise == "minecraft:amplified")
            type = WorldType::usual;
        if (noise == "minecraft:large_biomes" || source["large_biomes"].integer() == 1)
            type = WorldType::largeBiomes;
    }
}

void readEarlyGenerator(const Tag& data, Level& level) {
    const std::string name = lowerCase(data["generatorName"].word());
    if (name == "largebiomes") level.generator.type = WorldType::largeBiomes;
    if (name == "customized" || name == "buffet") level.generator.type = WorldType::custom;
    if (name != "flat") return;
    level.generator.type = WorldType::flat;
    level.biome = data["generatorOptions"]["biome"].word();
}

bool isOverworld(const Tag& dimension) {
    return !dimension || dimension.integer() == 0 || dimension.word() == "minecraft:overworld";
}

std::optional<Block> blockWithin32Bits(std::optional<double> x, std::optional<double> z) {
    if (x && z && std::abs(*x) < 0x1p31 && std::abs(*z) < 0x1p31)
        return Block{i64(std::floor(*x)), i64(std::floor(*z))};
    return std::nullopt;
}

std::optional<Block> spawnIn(const Tag& data) {
    const Tag spawn = data["spawn"];
    if (!spawn) return blockWithin32Bits(data["SpawnX"].integer(), data["SpawnZ"].integer());
    const std::vector<i64> place = spawn["pos"].integers();
    if (place.size() != 3 || !isOverworld(spawn["dimension"])) return std::nullopt;
    return blockWithin32Bits(place[0], place[2]);
}

std::optional<Block> placeOfPlayer(const Tag& player) {
    const std::vector<Tag> place = player["Pos"].items();
    if (place.size() != 3 || !isOverworld(player["Dimension"])) return std::nullopt;
    return blockWithin32Bits(place[0].real(), place[2].real());
}

// An editor may save it unpacked.
std::string nbtIn(std::string_view file) {
    return file.starts_with('\n') ? std::string(file) : inflated(file);
}

std::optional<Block> playerIn(const Tag& data, const SaveFileReader& readFile) {
    const std::vector<i64> id = data["singleplayer_uuid"].integers();
    if (id.size() != 4) return placeOfPlayer(data["Player"]);
    try {
        return placeOfPlayer(Tag::rootOf(nbtIn(readFile(
            fmt::format("players/data/{:08x}-{:04x}-{:04x}-{:04x}-{:04x}{:08x}.dat", u32(id[0]),
                        u16(id[1] >> 16), u16(id[1]), u16(id[2] >> 16), u16(id[2]), u32(id[3]))))));
    } catch (const Damaged&) {
        return std::nullopt;
    }
}

// Its file is not packed, and starts with a version and the size of the rest.
std::optional<Level> bedrockLevelOf(std::string_view levelDat) {
    constexpr size_t kHeaderBytes = 8;
    if (levelDat.size() <= kHeaderBytes || levelDat[kHeaderBytes] != '\n' ||
        numberIn(levelDat.substr(4, 4), std::endian::little) != levelDat.size() - kHeaderBytes)
        return std::nullopt;
    const Tag data = Tag::rootOf(levelDat.substr(kHeaderBytes), std::endian::little);
    return Level{.name = data["LevelName"].text(),
                 .namesVersion = false,
                 .spawn = spawnIn(data),
                 .edition = Edition::bedrock};
}

}  // namespace

Level levelOf(std::string_view levelDat, const SaveFileReader& readFile) {
    if (std::optional<Level> level = bedrockLevelOf(levelDat)) return *std::move(level);
    const std::string bytes = nbtIn(levelDat);
    const Tag data = Tag::rootOf(bytes)["Data"];
    if (!data) throw Damaged("it describes no world");
    Level level{.name = data["LevelName"].text(),
                .generator = {versionOf(data)},
                .namesVersion = bool(data["DataVersion"]),
                .spawn = spawnIn(data),
                .player = playerIn(data, readFile)};
    for (const Tag& pack : data["DataPacks"]["Enabled"].items())
        if (pack.word().starts_with("file/") && pack.word() != "file/bukkit")
            level.dataPacks.push_back(pack.text());

    Tag settings = data["WorldGenSettings"];
    std::string settingsBytes;
    if (!settings && !data["RandomSeed"]) {
        settingsBytes = nbtIn(readFile("data/minecraft/world_gen_settings.dat"));
        settings = Tag::rootOf(settingsBytes)["data"];
    }
    const std::optional<i64> seed = (settings ? settings["seed"] : data["RandomSeed"]).integer();
    if (!seed) throw Damaged("it has no seed");
    level.seed = *seed;
    settings ? readGeneratorSince116(settings, level) : readEarlyGenerator(data, level);
    return level;
}

}  // namespace slime
