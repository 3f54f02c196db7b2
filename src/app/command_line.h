// The command line as a whole.
#pragma once

#include <span>
#include <string>

#include "run/exit_status.h"

namespace slime {

// Parses the arguments and runs the command that they name. Errors are exceptions.
ExitStatus runCommandLine(std::span<const std::string> arguments);

}  // namespace slime
