// What the map needs of the user's desktop.
#pragma once

#include <cstdint>
#include <string>

namespace slime {

// False if no browser could be asked.
bool openInBrowser(const std::string& address);

// Lets a listening socket have a port that was closed a moment ago, but none that is in use.
void allowQuickRestart(std::uintptr_t socket);

}  // namespace slime
