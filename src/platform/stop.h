// Turns SIGINT, SIGTERM and a time limit into one flag, so that a run can end in good order.
#pragma once

#include <atomic>

namespace slime {

const std::atomic<bool>& catchInterruptions();

void setTimeLimit(double seconds);
bool timeRanOut();
// Lowers the flag again, unless a signal has raised it too.
void liftTimeLimit();

}  // namespace slime
