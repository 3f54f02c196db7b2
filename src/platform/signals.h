// Ctrl-C and its kin. They belong to the whole process, so only the command line uses these.
#pragma once

#include <atomic>
#include <string_view>

namespace slime {

constexpr std::string_view kInterrupted = "\nInterrupted: the output is incomplete.\n";

// From now on, Ctrl-C, SIGTERM and the closing of the terminal end the process at once, with that
// message and this exit status.
void exitOnStopSignals(int status);
// From now on, the first of them only sets this flag.
const std::atomic<bool>& deferStopSignal();

}  // namespace slime
