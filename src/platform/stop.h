// Why a run should end early. Work asks between batches, and so ends in good order.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string_view>

namespace slime {

constexpr std::string_view kInterrupted = "\nInterrupted: the output is incomplete.\n";

// From now on, Ctrl-C and SIGTERM end the process at once, with that message and this exit status.
void exitOnStopSignals(int status);
// From now on, the first of them only sets every Stop.
void deferStopSignal();
bool stopSignalArrived();

class Stop {
public:
    enum class Cause : std::uint8_t { none, signal, timeLimit, limit, closedPipe, error };

    void request(Cause cause) { requested_ = cause; }

    void setTimeLimit(double seconds) { deadline_ = now() + seconds; }
    void liftTimeLimit() { deadline_ = kNever; }

    double secondsLeft() const { return deadline_ - now(); }

    Cause cause() const {
        if (requested_ != Cause::none) return requested_;
        if (stopSignalArrived()) return Cause::signal;
        return now() >= deadline_ ? Cause::timeLimit : Cause::none;
    }
    // Whatever else has stopped the work, the user wants the process to end.
    bool isUrgent() const { return stopSignalArrived() || now() >= deadline_; }
    explicit operator bool() const { return cause() != Cause::none; }

private:
    static constexpr double kNever = 1e300;

    static double now() {
        const auto ticks = std::chrono::steady_clock::now().time_since_epoch();
        return std::chrono::duration<double>(ticks).count();
    }

    std::atomic<Cause> requested_ = Cause::none;
    std::atomic<double> deadline_ = kNever;
};

}  // namespace slime
