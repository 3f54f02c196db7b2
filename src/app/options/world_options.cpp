#include "app/options/world_options.h"

#include "api/earlier_runs.h"
#include "app/console.h"

namespace slime {

std::array<Option, 2> WorldOptions::addSeedTo(const Command& command, const std::string& help) {
    const Option pasted =
        command.value("--seed", pastedSeed, "S", help + ": a number, text, or a seed map's link");
    const Option text = command
                            .value("--seed-text", seedText, "T",
                                   "The same, exactly as the game's seed box takes it")
                            .excludes(pasted);
    command.value("--edition", edition, "E", "java (default), or bedrock, which needs no seed");
    return {pasted, text};
}

std::array<Option, 3> WorldOptions::addTo(const Command& command, const std::string& help) {
    const auto [pasted, text] = addSeedTo(command, help);
    const Option save =
        command.value("--save", savePath, "PATH", "The same, from the folder of a save or a server")
            .isPath();
    command.value("--minecraft", version, "V",
                  fmt::format("The game's version (default {})", world::Version::newest().name));
    command.value("--world-type", type, "T", "default, large-biomes or flat");
    return {pasted, text, save};
}

NamedWorld WorldOptions::parsed(const RunOptions& run) const {
    std::error_code unknown;
    if (pastedSeed && !isInteger(*pastedSeed) && std::filesystem::exists(*pastedSeed, unknown) &&
        !wasStoredForWorld(run, typedSeed(*pastedSeed).number))
        fail(
            "--seed: {} names a file or a folder: give a save with --save, or type the number that "
            "/seed shows in the game. If that is what the world was made from, give it with "
            "--seed-text",
            quote(*pastedSeed));
    const std::optional<Save> save = savePath ? std::optional(readSave(*savePath)) : std::nullopt;
    if (save) printNotes(save->notes);
    Console console;
    return parsedWith(save, console, run);
}

UserFolders userFolders() {
    return {folderInEnvironment("USERPROFILE").value_or(folderInEnvironment("HOME").value_or("")),
            folderInEnvironment("APPDATA").value_or("")};
}

}  // namespace slime
