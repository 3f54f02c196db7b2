#include "platform/stop.h"

#include <sys/time.h>

#include <csignal>

namespace slime {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> signalled = false;
static_assert(std::atomic<bool>::is_always_lock_free);

void onSignal(int signal) {
    if (signal != SIGALRM) signalled = true;
    interrupted = true;
}

void setAlarm(long long microseconds) {
    const itimerval once{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
    setitimer(ITIMER_REAL, &once, nullptr);
}

}  // namespace

const std::atomic<bool>& catchInterruptions() {
    static_cast<void>(std::signal(SIGINT, onSignal));
    static_cast<void>(std::signal(SIGTERM, onSignal));
    return interrupted;
}

void setTimeLimit(double seconds) {
    static_cast<void>(std::signal(SIGALRM, onSignal));
    setAlarm(static_cast<long long>(seconds * 1e6) + 1);
}

bool timeRanOut() { return interrupted && !signalled; }

void liftTimeLimit() {
    setAlarm(0);
    interrupted = false;
    if (signalled) interrupted = true;
}

}  // namespace slime
