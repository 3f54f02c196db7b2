#include "run/progress.h"

#include <algorithm>
#include <utility>

#include "core/stopwatch.h"

namespace slime {

Progress::Progress(Task task) : total(task.total), task_(std::move(task)) {
    if (!task_.isBrief)
        watcher_.emplace([this, watch = Stopwatch()] { report(watch.ms() / 1000); });
}

Progress::~Progress() {
    watcher_.reset();
    task_.observer.progressEnded();
}

void Progress::report(double seconds) {
    constexpr double kSecondsForFairRate = 2;
    constexpr double kLongestLimit = 1e10;
    constexpr double kLongWaitSeconds = 15;
    if (task_.onLongWait && seconds >= kSecondsForFairRate && done > 0 &&
        seconds * total / done > kLongWaitSeconds)
        std::exchange(task_.onLongWait, {})(seconds * total / done);
    const double share = std::clamp(std::max(done / total, seconds / task_.mostSeconds), 0.0, 1.0);
    const bool hasRate = done > task_.slowShare * total;
    const bool hasDeadline = task_.mostSeconds < kLongestLimit;
    task_.observer.progress(
        {task_.label, seconds, share, hasRate ? std::string_view(task_.units) : "", done / seconds,
         hasRate || hasDeadline ? std::optional(seconds / share - seconds) : std::nullopt,
         task_.listBestSoFar});
}

}  // namespace slime
