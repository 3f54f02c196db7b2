// `info` and `biomes`, which tell of one world.
#include "api/views.h"
#include "app/commands/commands.h"
#include "app/options/output_paths.h"
#include "app/options/world_options.h"
#include "app/printer.h"

namespace slime {
namespace {

struct WorldQuestion {
    CommonOptions common;
    WorldOptions world;
    Typed file;
    Typed at;
    ResultOptions result;
};

void listSaves() {
    u64 listed = 0;
    for (const std::filesystem::path& folder : findSaves(userFolders())) {
        WorldChoice choice;
        try {
            choice.save = readSave(folder);
        } catch (const std::runtime_error& error) {
            note("Note: {}.", error.what());
            continue;
        }
        standardOutput().write(
            jsonLine(describeWorld({choice.save->level.seed, choice, {}, choice.usualRule()})));
        ++listed;
    }
    note("Found {} in the folders of the game and its launchers.",
         counted(listed, "save", "saves"));
}

ExitStatus infoCommand(const WorldQuestion& asked) {
    if (const auto [seed, choice] = asked.world.parsed(); seed)
        standardOutput().write(
            jsonLine(describeWorld({seed->number, choice, {}, asked.common.rule(choice)})));
    else
        listSaves();
    return ExitStatus::complete;
}

std::vector<world::Point3> blocksAsked(const WorldQuestion& asked) {
    if (asked.file.has_value() == asked.at.has_value())
        fail("give a FILE of blocks, or --at X,Y,Z");
    if (asked.file)
        return CommonOptions::listIn({&*asked.file, 1}, {.units = Units::blocks, .readsY = true})
            .blocks;
    const std::vector<std::string_view> values = listOption("--at", *asked.at, 3);
    try {
        return {parseBlock(values[0], values[1], values[2])};
    } catch (const BadText& error) {
        fail("--at: {}", error.what());
    }
}

ExitStatus biomesCommand(const WorldQuestion& asked, const Command& command) {
    checkOutputPath(asked.result, command.given(), {});
    const auto [seed, choice] = asked.world.parsed();
    if (!seed) fail("give the world with --seed S or --save PATH");
    return Printer({.result = asked.result})
        .print(BiomesRequest{seed->number, choice, blocksAsked(asked)});
}

}  // namespace

void addWorldCommands(const Command& program) {
    const auto asked = std::make_shared<WorldQuestion>();
    const Command info = program.addCommand(
        "info", "Print a world's seed, version and spawn, or list the saves on this computer");
    asked->world.addTo(info, "The world");
    addRuleOption(info, asked->common);
    info.examples({"info", "info --seed 1234", "info --save ~/.minecraft/saves/Home"});
    info.runs([asked] { return infoCommand(*asked); });

    const Command biomes =
        program.addCommand("biomes", "Say which blocks lie in a biome that has no slimes");
    biomes.value("FILE", asked->file, "", "Blocks as x,y,z; - is standard input").isPath();
    biomes.value("--at", asked->at, "X,Y,Z", "One block");
    asked->world.addTo(biomes, "The world");
    addOutputOptions(biomes, asked->result, {"csv", "jsonl", "json", "excel"});
    biomes.examples({"biomes --seed 1234 --at 621,-63,-2040"});
    biomes.runs([asked, biomes] { return biomesCommand(*asked, biomes); });
}

}  // namespace slime
