// The command line as a whole.
#pragma once

#include <span>
#include <string>

#include "run/exit_status.h"

namespace slime {

// Parses the words, of which the first is the program, and runs the command that they name. Errors
// are exceptions.
ExitStatus runCommandLine(std::span<const std::string> words);

}  // namespace slime
