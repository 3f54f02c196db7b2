// Tells an observer how far some work has come, from a thread of its own.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "run/observer.h"
#include "run/ticker.h"

namespace slime {

class Progress {
public:
    struct Task {
        Observer& observer;
        std::string label;
        double total;
        // If given, the rate is shown in these.
        std::string units = {};
        // If given, it is called once, when the whole task is seen to take a while.
        std::function<void(double totalSeconds)> onLongWait = {};
        // It ends then, however much is done.
        double mostSeconds = 1e300;
        // Up to here it has no rate, and no time left.
        double slowShare = 0;
        std::function<void(ResultSink&)> listBestSoFar = {};
        // It will be over before a first report, and gets no thread.
        bool isBrief = false;
    };

    explicit Progress(Task task);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    std::atomic<double> done = 0;
    std::atomic<double> total;

private:
    void report(double seconds);

    Task task_;
    std::optional<Ticker> watcher_;
};

}  // namespace slime
