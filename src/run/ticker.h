// A thread that calls a function five times a second, until it is destroyed.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace slime {

template <class Tick>
std::jthread startTicker(Tick tick) {
    return std::jthread([tick = std::move(tick)](const std::stop_token& stop) mutable {
        constexpr std::chrono::milliseconds kBetweenTicks(200);
        std::mutex mutex;
        std::condition_variable_any sleeper;
        std::unique_lock lock(mutex);
        while (!sleeper.wait_for(lock, stop, kBetweenTicks, [&] { return stop.stop_requested(); }))
            tick();
    });
}

}  // namespace slime
