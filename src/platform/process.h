// This process, its terminal, and the machine that it runs on.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace slime {

// First of all. A failed write then is an error, and does not kill the process.
void prepareProcess();

// Whatever other threads are doing. The terminal is left as it was found.
[[noreturn]] void exitAtOnce(int status);

// In UTF-8, from the arguments of main().
std::vector<std::string> commandLine(int count, char** words);
// As after a double click. Such a window closes as soon as the program ends.
bool hasWindowOfItsOwn();
bool runsShellScripts();

std::filesystem::path programPath();
// Nothing if the variable is not set.
std::optional<std::filesystem::path> folderInEnvironment(const char* variable);
// Such as "node7-4242".
std::string hostAndProcess();
unsigned usableCores();

// Nothing unless stderr is a terminal.
std::optional<unsigned> terminalWidth();

}  // namespace slime
