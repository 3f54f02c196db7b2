#include "app/stop_guard.h"

#include <chrono>
#include <thread>
#include <utility>

#include "app/console.h"
#include "app/exit_status.h"
#include "platform/process.h"
#include "platform/signals.h"

namespace slime {
namespace {

constexpr double kPatienceSeconds = 5;

// No portable call takes a thread out of a write, so the process ends around it.
[[noreturn]] void abandonOutput() {
    // Standard error may lead into the same pipe.
    const std::jthread speaker([] {
        printError(fmt::format(
            "Stopped, and incomplete: nothing has read the output for {}. The rest of it is lost, "
            "and its last line may be cut short.",
            duration(kPatienceSeconds)));
    });
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    exitAtOnce(int(ExitStatus::incomplete));
}

}  // namespace

StopGuard::StopGuard(Stop& stop, const Output& output, bool needsReader)
    : stop_(stop), output_(output), needsReader_(needsReader) {
    if (output.file()->waitsForReader()) ticker_.emplace([this] { check(); });
    stop.follow(deferStopSignal());
}

void StopGuard::check() {
    if (needsReader_ && !stop_ && output_.file()->hasLostReader())
        stop_.request(Stop::Cause::closedPipe);
    const u64 write = output_.currentWrite();
    const bool isBlocked = std::exchange(lastWrite_, write) == write && write != 0;
    if (!isBlocked || !stop_.isUrgent()) blocked_.lapMs();
    if (blocked_.ms() > 1000 * kPatienceSeconds) abandonOutput();
}

}  // namespace slime
