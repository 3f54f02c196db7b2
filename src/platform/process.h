// This process, its terminal, and the machine that it runs on.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace slime {

// First of all. A failed write then is an error, and does not kill the process.
void prepareProcess();

std::filesystem::path programPath();
// Such as "node7-4242".
std::string hostAndProcess();
unsigned usableCores();
void setEnvironmentDefault(const char* name, const char* value);

// Nothing unless stderr is a terminal.
std::optional<unsigned> terminalWidth();

}  // namespace slime
