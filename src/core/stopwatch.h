// Wall time in milliseconds.
#pragma once

#include <chrono>
#include <utility>

namespace slime {

class Stopwatch {
public:
    double ms() const { return Milliseconds(Clock::now() - start_).count(); }

    // The time so far; the watch then starts again.
    double lapMs() {
        const Clock::time_point lapStart = std::exchange(start_, Clock::now());
        return Milliseconds(start_ - lapStart).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::duration<double, std::milli>;

    Clock::time_point start_ = Clock::now();
};

}  // namespace slime
