#include "save/save.h"

#include "io/text/messages.h"
#include "save/packed.h"

namespace slime {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOverworldFolder = "dimensions/minecraft/overworld";

bool isOnDisk(const fs::path& path) {
    std::error_code unknown;
    return fs::exists(path, unknown);
}

// The game renames its files as it saves, so for a moment there is only the earlier one.
bool holdsLevel(const fs::path& folder) {
    return isOnDisk(folder / "level.dat") || isOnDisk(folder / "level.dat_old");
}

Level readLevel(const fs::path& file) {
    fs::path reading = file;
    try {
        return levelOf(bytesIn(file), [&](const std::string& path) {
            const fs::path ofPaper = file.parent_path() / kOverworldFolder / path;
            reading = isOnDisk(ofPaper) ? ofPaper : file.parent_path() / path;
            return bytesIn(reading);
        });
    } catch (const Damaged& error) {
        fail<Damaged>("cannot read {}: {}", reading.string(), error.what());
    }
}

Save readWithEarlierCopy(const fs::path& file) {
    try {
        return {readLevel(file)};
    } catch (const Damaged& damage) {
        try {
            const fs::path earlier = file.string() + "_old";
            return {.level = readLevel(earlier),
                    .notes = {fmt::format("{}, so its earlier copy {} is used", damage.what(),
                                          earlier.filename().string())}};
        } catch (const Damaged&) {
            throw damage;
        }
    }
}

fs::path worldOfServer(const fs::path& server) {
    const std::string name = levelNameOf(server);
    if (holdsLevel(server / name)) return server / name;
    // That of Bedrock edition.
    if (holdsLevel(server / "worlds" / name)) return server / "worlds" / name;
    fail("the server's world {} has no level.dat: start the server once, so that it makes one",
         quote((server / name).string()));
}

}  // namespace

Save readSave(const fs::path& path) {
    std::error_code error;
    fs::path given = fs::canonical(path, error);
    if (error)
        throw std::system_error(error,
                                fmt::format("cannot read the save {}", quote(path.string())));
    if (given.filename() == "server.properties") given = given.parent_path();
    const bool isFile = !fs::is_directory(given, error);
    if (isFile && (given.extension() == ".zip" || given.extension() == ".mcworld"))
        fail("{} is an archive: unpack it, and give the folder that has level.dat", path.string());
    const bool isServer = !isFile && !holdsLevel(given) && isServerFolder(given);
    if (!isFile && !isServer && !holdsLevel(given))
        fail(
            "{} has neither a level.dat nor a server.properties: give the folder of one world. "
            "`pipeline_bench info` lists those on this computer",
            path.string());

    const fs::path file = isFile ? given : (isServer ? worldOfServer(given) : given) / "level.dat";
    Save save = readWithEarlierCopy(file);
    save.folder = file.parent_path();
    if (save.level.edition == Edition::bedrock) return save;
    if (isServer)
        save.server = readServerSettings(given, levelNameOf(given));
    else if (isServerFolder(save.folder.parent_path()))
        save.server =
            readServerSettings(save.folder.parent_path(), save.folder.filename().string());
    std::ranges::copy(save.server.notes, std::back_inserter(save.notes));
    for (const fs::path& folder :
         {save.folder / "region", save.folder / kOverworldFolder / "region"})
        if (fs::is_directory(folder, error)) save.regions = folder;
    return save;
}

}  // namespace slime
