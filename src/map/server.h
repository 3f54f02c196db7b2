// Serves the page and its answers, to this computer alone.
#pragma once

#include <atomic>

#include "api/context.h"
#include "api/typed.h"

namespace slime::map {

struct MapSettings {
    // 0 takes any that is free.
    u16 port = 0;
    DeviceChoice devices = {};
    UserFolders user = {};
    // The world that the page opens with: a save, and other fields by their names. Those are plain
    // words.
    std::optional<std::filesystem::path> save = {};
    std::vector<std::pair<std::string, std::string>> fields = {};
};

// Calls `onListening` with the page's address, and then serves until the flag is set. Throws if it
// cannot have the port.
void serve(const MapSettings& settings, const std::function<void(const std::string&)>& onListening,
           const std::atomic<bool>& isInterrupted);

}  // namespace slime::map
