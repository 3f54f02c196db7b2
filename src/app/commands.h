// The commands: each turns its options into values, and hands them to src/run.
#pragma once

#include "app/options.h"
#include "run/exit_status.h"

namespace slime {

ExitStatus benchmarkCommand(const CommonOptions& options, const std::string& file,
                            const Typed& repeats);
ExitStatus validateCommand(const CommonOptions& options, const Typed& file);

}  // namespace slime
