// The grammar of the command line, and its help.
#pragma once

#include "run/exit_status.h"

namespace slime {

// Parses the arguments and runs the command that they name. Errors are exceptions.
ExitStatus runCommandLine(int argc, const char* const* argv);

}  // namespace slime
