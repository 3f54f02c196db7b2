// The only saves that a page can name: those that were found or given, and those dropped on it.
#pragma once

#include <map>
#include <mutex>

#include "io/write/json.h"
#include "save/save.h"

namespace slime::map {

// A page names a save by its id. It serves any thread.
class SaveShelf {
public:
    explicit SaveShelf(UserFolders user) : user_(std::move(user)) {}

    struct Entry {
        Save save;
        // What --save would take. Empty for one that was dropped.
        std::filesystem::path path;
    };

    // Each returns the id, and throws if it is no save. `settingsDat` may be empty.
    std::string addGiven(const std::filesystem::path& path);
    std::string addDropped(std::string_view levelDat, std::string_view settingsDat);

    // Looks at the disk again. Each has an `id` and a `name`, and a `minecraft` or else an `error`.
    Json list();

    // Throws if there is none. With `isReadAgain`, it has what the game has written since.
    Entry at(const std::string& id, bool isReadAgain);

private:
    std::string addFromDisk(const std::filesystem::path& path);

    UserFolders user_;
    std::vector<std::filesystem::path> given_;
    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
    std::vector<std::string> dropped_;
};

}  // namespace slime::map
