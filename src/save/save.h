// A world as it lies on a disk. Nothing here ever writes to it.
#pragma once

#include "save/level.h"
#include "save/server.h"

namespace slime {

struct Save {
    Level level;
    ServerSettings server = {};
    std::filesystem::path folder = {};
    // The folder of the overworld's region files, if it has one.
    std::optional<std::filesystem::path> regions = {};
    // What the reader had to assume.
    std::vector<std::string> notes = {};
};

// From a save's folder, its level.dat, or a server's folder. Throws an error that names the cause.
Save readSave(const std::filesystem::path& path);

// Where the game and its launchers keep their things. Either may be empty.
struct UserFolders {
    std::filesystem::path home;
    // %APPDATA%, on Windows.
    std::filesystem::path appData;
};

// The folders of the user's saves, the last played first.
std::vector<std::filesystem::path> findSaves(const UserFolders& user);

}  // namespace slime
