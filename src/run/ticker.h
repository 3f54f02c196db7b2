// A thread that calls a function five times a second, until it is destroyed.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

namespace slime {

// It waits on no stop_token, since mingw's library can deadlock when one is set just then.
class Ticker {
public:
    explicit Ticker(std::function<void()> tick)
        : thread_([this, tick = std::move(tick)] {
              while (!sleepUnlessEnded()) tick();
          }) {}
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;

    ~Ticker() {
        const std::scoped_lock lock(mutex_);
        hasEnded_ = true;
        ended_.notify_one();
    }

private:
    bool sleepUnlessEnded() {
        std::unique_lock lock(mutex_);
        return ended_.wait_for(lock, std::chrono::milliseconds(200), [&] { return hasEnded_; });
    }

    std::mutex mutex_;
    std::condition_variable ended_;
    bool hasEnded_ = false;
    std::jthread thread_;
};

}  // namespace slime
