#include "run/interruption.h"

#include <csignal>

namespace slime {
namespace {

std::atomic<bool> interrupted = false;
static_assert(std::atomic<bool>::is_always_lock_free);

void onSignal(int /*signal*/) { interrupted = true; }

}  // namespace

const std::atomic<bool>& catchInterruptions() {
    for (const int number : {SIGINT, SIGTERM}) static_cast<void>(std::signal(number, onSignal));
    return interrupted;
}

}  // namespace slime
