// Saves and servers' folders, as a user gives them.
#include <fmt/format.h>

#include "support/catch.h"
#include "support/known_worlds.h"
#include "support/saves.h"

namespace slime::test {
namespace {

const NbtFields kUsualData = {
    {"WorldGenSettings", generation(1234)}, {"SpawnX", nbtInt(-300)}, {"SpawnZ", nbtInt(77)}};

NbtFields withPlayerAt(double x, double z, const std::string& dimension = "minecraft:overworld") {
    NbtFields data = kUsualData;
    data.insert(
        data.begin(),
        {"Player", nbtCompound({{"SpawnX", nbtInt(1)},
                                {"Pos", nbtList({nbtDouble(x), nbtDouble(64), nbtDouble(z)})},
                                {"Dimension", nbtString(dimension)}})});
    return data;
}

Nbt fixedGenerator(const std::string& biome) {
    return nbtCompound(
        {{"type", nbtString("minecraft:noise")},
         {"biome_source", nbtCompound({{"type", nbtString("minecraft:fixed")},
                                       {"biome", nbtString("minecraft:" + biome)}})}});
}

Nbt flatGenerator(const std::string& biome) {
    return nbtCompound({{"type", nbtString("minecraft:flat")},
                        {"settings", nbtCompound({{"biome", nbtString("minecraft:" + biome)}})}});
}

std::string run(const std::string& arguments) { return outputOf("pipeline_bench " + arguments); }

std::string refusalOf(const std::string& arguments) {
    const Exit outcome = runShell("pipeline_bench " + arguments);
    CHECK(outcome.status == 1);
    return outcome.err;
}

TEST_CASE("a save of any version gives its seed, version, type and spawn") {
    const auto since116 = [](const char* version, const Nbt& generator) {
        return levelDat(version, {{"WorldGenSettings", generation(-7, generator)}});
    };
    const auto [file, expected] = GENERATE_REF(table<std::string, std::string>({
        {levelDat("1.20.2", kUsualData),
         R"({"seed":"1234","minecraft":"1.20.2","world_type":"default","spawn_x":-300,"spawn_z":77,"slime_seed":987234911,)"},
        {deflated(nbtFile({{"Data", nbtCompound({{"RandomSeed", nbtLong(5)}})}}), true),
         R"({"seed":"5","minecraft":null,"world_type":"default","spawn_x":null)"},
        {levelDat("1.12.2",
                  {{"RandomSeed", nbtLong(5)}, {"generatorName", nbtString("LARGEBIOMES")}}),
         R"("1.12.2","world_type":"large-biomes")"},
        {since116("1.21.11-pre1", noiseGenerator("minecraft:large_biomes")),
         R"("-7","minecraft":"1.21.11","world_type":"large-biomes")"},
        {since116("24w14a", noiseGenerator("minecraft:amplified")),
         R"("1.19","world_type":"default")"},
        {since116("1.19", noiseGenerator("terralith:overworld")), R"("custom")"},
        {since116("1.19", flatGenerator("plains")), R"("flat","spawn_x":8)"},
        {since116("1.19", fixedGenerator("desert")), R"("single-biome")"},
        {levelDat("1.21.11", {{"WorldGenSettings", generation(1)},
                              {"LevelName", nbtString("\xC3\xA9\"\xED\xA0\xBD\xED\xB8\x80")},
                              {"spawn", nbtCompound({{"pos", nbtArray(4, {-9, 70, 4})}})}}),
         R"("spawn_x":-9,"spawn_z":4,"slime_seed":987234911,"name":"é\"😀")"},
    }));
    const ScratchFolder folder;
    const std::string path = folder.write("level.dat", file);
    CHECK_THAT(run("info --save " + path), says(expected));
    CHECK(run("info --save " + folder.path("")) == run("info --save " + path));
}

TEST_CASE("from 26.1 on, the seed and the player have files of their own") {
    const ScratchFolder folder;
    const std::string save = " --save " + folder.path("");
    folder.write("level.dat",
                 levelDat("26.1.2", {{"singleplayer_uuid", nbtArray(4, {1, 0x20003, -2, 10})}}));
    CHECK_THAT(refusalOf("info" + save), says("world_gen_settings.dat"));
    writeBelow(folder,
               std::string(GENERATE("", "dimensions/minecraft/overworld/")) +
                   "data/minecraft/world_gen_settings.dat",
               deflated(nbtFile({{"data", generation(-42)}}), true));
    CHECK_THAT(run("info" + save), says(R"("seed":"-42","minecraft":"26.1.2")"));
    writeBelow(folder, "players/data/00000001-0002-0003-ffff-fffe0000000a.dat",
               deflated(nbtFile({{"Pos", nbtList({nbtDouble(-0.5), nbtDouble(1), nbtDouble(99)})}}),
                        true));
    CHECK_THAT(runShell("pipeline_bench show --center player" + save).err, says("at block -1,99"));
}

TEST_CASE("a save stands for the options that it saves typing, and an option overrides it") {
    const ScratchFolder folder;
    const std::string save =
        " --save " + folder.write("level.dat", levelDat("1.20.2", withPlayerAt(900.7, -40.2)));
    const std::string typed = " --seed 1234 --minecraft 1.20.2";
    CHECK(run("farm" + save) == run("farm --blocks --center -300,77" + typed));
    CHECK(run("farm --center player --radius 200 --blocks" + save) ==
          run("farm --center 900,-41 --radius 200 --blocks" + typed));
    CHECK(run("solve --pattern 2x2 --center player" + save) ==
          run("solve --pattern 2x2 --center 56,-3 --seed 1234"));
    CHECK(run("show" + save) == run("show --seed 1234"));
    CHECK(run("worlds" + save) == run("worlds --seed 1234"));
    CHECK(run("farm --seed 5 --minecraft 1.21" + save) == run("farm --seed 5 --minecraft 1.21"));

    // A run goes on around the place where it began.
    const std::string query =
        "farm --center player --radius 20 --run-dir " + folder.path("run") + save;
    const std::string first = run(query);
    writeBelow(folder, "level.dat", levelDat("1.20.2", withPlayerAt(5, 5, "minecraft:the_nether")));
    CHECK(run(query) == first);
    CHECK_THAT(refusalOf("farm --center player" + save), says("no single player in the overworld"));
}

TEST_CASE("a world whose one biome has no slimes is refused, and any other loses no block") {
    const ScratchFolder folder;
    const auto farmIn = [&](const Nbt& generator) {
        return "farm --at -290,89 --save " +
               writeBelow(folder, "level.dat",
                          levelDat("1.21", {{"WorldGenSettings",
                                             generation(-205665648088518105, generator)}}));
    };
    CHECK(csvRowsOf(run(farmIn(noiseGenerator()))).at(0)[6] == 0);
    CHECK(csvRowsOf(run(farmIn(flatGenerator("plains")))).at(0)[6] == 10104);
    CHECK(csvRowsOf(run(farmIn(fixedGenerator("desert")))).at(0)[6] == 10104);
    CHECK_THAT(runShell("pipeline_bench " + farmIn(noiseGenerator("mod:x"))).err,
               says("cannot be computed"));
    CHECK_THAT(refusalOf(farmIn(flatGenerator("the_void"))), says("no slimes") && says("the_void"));
    CHECK_THAT(refusalOf(farmIn(fixedGenerator("deep_dark"))), says("deep_dark"));
}

struct ServerFolder : ScratchFolder {
    ServerFolder() {
        writeBelow(*this, "wörld:1/level.dat", levelDat("1.21.4", kUsualData));
        write("server.properties",
              "#level-name=other\r\nlevel-seed=5\r\nview-distance=10\r\nlevel-name = "
              "w\\u00F6rld\\:1\r\n");
    }

    std::string farm = "farm --radius 30 --save " + path("");
};

TEST_CASE("a server's folder gives its slime seed and its ranges") {
    const std::string hard =
        "entities:\n  spawning:\n    despawn-ranges:\n      monster:\n        hard:";
    const auto [name, text, options] = GENERATE_REF(table<std::string, std::string, std::string>({
        {"spigot.yml", "world-settings:\n  default:\n    seed-slime: -8\n    mob-spawn-range: 8\n",
         "--slime-seed=-8"},
        {"spigot.yml",
         "world-settings:\n  default: {seed-slime: 1, mob-spawn-range: 6}\n  'wörld:1':\n    "
         "seed-slime: 2 # own\n",
         "--slime-seed 2 --spawn-range 6"},
        {"spigot.yml", "world-settings:\n  default:\n    view-distance: 5\n", "--spawn-range 5"},
        {"spigot.yml", "world-settings:\n  default:\n    view-distance: default\n", ""},
        {"config/paper-world-defaults.yml", hard + " 80\n", "--range 80"},
        {"config/paper-world-defaults.yml", hard + " 200\n", ""},
        {"config/paper-world-defaults.yml", hard + " {horizontal: 56, vertical: default}\n",
         "--range 56,128"},
        {"wörld:1/paper-world.yml", hard + " 64\n", "--range 64"},
        {"paper.yml", "world-settings:\n  default:\n    despawn-ranges:\n      hard: 96\n",
         "--range 96"},
    }));
    const ServerFolder server;
    writeBelow(server, name, text);
    const std::string rows = run(server.farm);
    CHECK(rows == run("farm --radius 30 --seed 1234 --minecraft 1.21.4 " + options));
    CHECK(rows == run(server.farm + "wörld:1"));
    CHECK(run(server.farm + " --range 128 --spawn-range 8 --slime-seed 987234911") ==
          run("farm --radius 30 --seed 1234 --minecraft 1.21.4"));
}

TEST_CASE(
    "a server's settings that no score heeds get a note, and only a farm objects to its range") {
    const ServerFolder server;
    writeBelow(server, "server.properties", "level-name=wörld:1\nsimulation-distance=4\n");
    writeBelow(server, "config/paper-world-defaults.yml",
               "entities: {spawning: {despawn-range-shape: CYLINDER, despawn-ranges: {monster: "
               "{hard: 30}}}}");
    const Exit shown = runShell("pipeline_bench show --save " + server.path(""));
    CHECK(shown.status == 0);
    CHECK_THAT(shown.err, says("simulation-distance is 4") && says("cylinder"));
    CHECK_THAT(refusalOf(server.farm), says("without --range"));
    CHECK_THAT(runShell("pipeline_bench " + server.farm + " --range 64 --floors=-63,39").err,
               says("floors below y = -1 are out of range"));
}

TEST_CASE("a server that has replaced the rule, or whose settings are damaged, is named as such") {
    const auto [name, text, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"config/leaf-global.yml", "misc:\n  secure-seed:\n    enabled: true\n",
         "replaced the game's rule"},
        {"config/paper-world-defaults.yml",
         "entities:\n  spawning:\n    all-chunks-are-slime-chunks: true\n",
         "every chunk is a slime chunk"},
        {"config/paper-world-defaults.yml",
         "entities: {spawning: {slime-spawn-height: {slime-chunk: {maximum: -10.0}}}}",
         "no floor above y = -11"},
        {"spigot.yml", "world-settings:\n  default:\n    seed-slime: abc\n",
         "default.seed-slime is"},
        {"spigot.yml", "a: [1,\n", "spigot.yml"},
        {"spigot.yml", std::string(100'000, '['), "spigot.yml"},
        {"spigot.yml", std::string(2'000'000, ' '), "more than 1 MiB"},
        {"server.properties", "level-name=new\n", "start the server once"},
    }));
    const ServerFolder server;
    writeBelow(server, name, text);
    CHECK_THAT(refusalOf(server.farm + " --floors -10"), says(cause));
}

TEST_CASE("a file that is damaged, huge or deeply nested gets an error that says so") {
    const auto packed = [](const Nbt& tag) { return deflated(nbtFile({{"Data", tag}}), true); };
    Nbt nested = nbtInt(0);
    for (int depth = 0; depth < 600; ++depth) nested = nbtList({nested});
    const std::string sound = levelDat("1.21", kUsualData);
    const auto [file, cause] = GENERATE_REF(table<std::string, std::string>({
        {"", "cut short"},
        {"hello", "cannot be unpacked"},
        {sound.substr(0, sound.size() / 2), "cut short"},
        {deflated("hello", true), "holds no NBT"},
        {packed(nested), "nested more than 512"},
        {packed({9, '\0' + bigEndian(0x7FFFFFFF, 4)}), "more than 2,000,000 tags"},
        {packed({12, bigEndian(0x7FFFFFFF, 4)}), "cut short"},
        {packed({11, bigEndian(~u64{0}, 4)}), "negative length"},
        {packed({13, ""}), "unknown type"},
        {deflated(nbtFile({}), true), "describes no world"},
        {deflated(std::string(size_t{65} << 20, '\0'), true), "more than 64 MiB"},
        {std::string("\n\0\0\0\4\0\0\0\n\0\0\3", 12), "cut short"},
    }));
    const ScratchFolder folder;
    folder.write("level.dat", file);
    CHECK_THAT(refusalOf("info --save " + folder.path("")), says(cause));
    folder.write("level.dat_old", sound);
    const Exit outcome = runShell("pipeline_bench info --save " + folder.path(""));
    CHECK_THAT(outcome.out, says("1234"));
    CHECK_THAT(outcome.err, says("earlier copy"));
}

TEST_CASE("what is no save is refused at once") {
    const ScratchFolder folder;
    const std::string info = "info --save " + folder.path("");
    CHECK_THAT(refusalOf(info), says("neither a level.dat"));
    CHECK_THAT(refusalOf(info + "absent"), says("cannot read the save"));
    CHECK_THAT(refusalOf("info --save " + folder.write("a.zip", "PK")), says("unpack it"));
    outputOf("mkfifo " + folder.path("level.dat"));
    CHECK_THAT(refusalOf(info), says("cannot read"));
}

TEST_CASE("info lists the saves of the game and of its launchers") {
    const ScratchFolder folder;
    const std::array saves = {"home/.minecraft/saves/a",
                              "home/curseforge/minecraft/Instances/b/saves/b",
                              "home/.local/share/PrismLauncher/instances/c/.minecraft/saves/c",
                              "roaming/ModrinthApp/profiles/d/saves/d"};
    for (const std::string save : saves)
        writeBelow(folder, save + "/level.dat", levelDat("1.21", kUsualData));
    writeBelow(folder, "home/.minecraft/saves/broken/level.dat", "x");
    outputOf("touch -d tomorrow " + folder.path(saves[2]) + "/level.dat");
    const Exit outcome = runShell(fmt::format("HOME={} APPDATA={} pipeline_bench info",
                                              folder.path("home"), folder.path("roaming")));
    CHECK(outcome.status == 0);
    REQUIRE(linesOf(outcome.out).size() == saves.size());
    CHECK_THAT(linesOf(outcome.out)[0], says(saves[2]));
    CHECK_THAT(outcome.err, says("broken"));
}

}  // namespace
}  // namespace slime::test
