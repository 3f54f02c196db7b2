#include "run/interruption.h"

#include <csignal>

namespace slime {
namespace {

std::atomic<bool> interrupted = false;
static_assert(std::atomic<bool>::is_always_lock_free);

void onSignal(int /*signal*/) { interrupted = true; }

}  // namespace

const std::atomic<bool>& catchInterruptions() {
    static_cast<void>(std::signal(SIGINT, onSignal));
    static_cast<void>(std::signal(SIGTERM, onSignal));
    return interrupted;
}

}  // namespace slime
