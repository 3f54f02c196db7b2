#include "run/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/stopwatch.h"
#include "io/text/messages.h"

namespace slime {
namespace {

constexpr double kQuietSeconds = 2;
constexpr double kLongWaitSeconds = 15;
constexpr double kShortestLogGap = 10;
constexpr double kLongestLogGap = 300;
constexpr size_t kBarWidth = 20;

}  // namespace

Progress::Progress(Task task)
    : total(task.total),
      task_(std::move(task)),
      watcher_(std::in_place, [this, watch = Stopwatch()] { report(watch.ms() / 1000); }) {}

Progress::~Progress() {
    watcher_.reset();
    clearStatus();
}

void Progress::report(double seconds) {
    if (seconds < kQuietSeconds) return;
    if (task_.onLongWait && done > 0 && seconds * total / done > kLongWaitSeconds)
        std::exchange(task_.onLongWait, {})(seconds * total / done);
    if (stderrIsTerminal()) {
        showStatus(describe(seconds, true));
    } else if (seconds >= nextLogLine_) {
        note(describe(seconds, false));
        nextLogLine_ = seconds + std::clamp(seconds, kShortestLogGap, kLongestLogGap);
    }
}

std::string Progress::describe(double seconds, bool withBar) const {
    const double share = std::clamp(std::max(done / total, seconds / task_.mostSeconds), 0.0, 1.0);
    std::string text = task_.label;
    if (withBar)
        text += fmt::format(" [{:.<{}}]", std::string(size_t(share * kBarWidth), '#'), kBarWidth);
    text += fmt::format(" {}%", int(share * 100));
    if (!task_.units.empty())
        text += fmt::format(", {} {}/s", roughly(done / seconds), task_.units);
    if (done > 0) text += fmt::format(", {} left", duration(seconds / share - seconds));
    return text;
}

}  // namespace slime
