// Progress on stderr for work that outlasts two seconds: a bar on a terminal, sparse lines in a
// log.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "run/ticker.h"

namespace slime {

class Progress {
public:
    struct Task {
        std::string label;
        double total;
        // If given, the rate is shown in these.
        std::string units = {};
        // If given, it is called once, when the whole task is seen to take a while.
        std::function<void(double totalSeconds)> onLongWait = {};
        // It ends then, however much is done.
        double mostSeconds = 1e300;
    };

    explicit Progress(Task task);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    std::atomic<double> done = 0;
    std::atomic<double> total;

private:
    void report(double seconds);
    std::string describe(double seconds, bool withBar) const;

    Task task_;
    double nextLogLine_ = 0;
    std::optional<Ticker> watcher_;
};

}  // namespace slime
