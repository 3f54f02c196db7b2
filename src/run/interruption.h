// Turns SIGINT and SIGTERM into a flag, so that a run can end in good order.
#pragma once

#include <atomic>

namespace slime {

const std::atomic<bool>& catchInterruptions();

}  // namespace slime
