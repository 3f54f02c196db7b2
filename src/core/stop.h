// Why a run should end early. Work asks between batches, and so ends in good order.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>

namespace slime {

// Thrown by work that is stopped before it has any result.
struct StoppedEarly : std::exception {
    const char* what() const noexcept override {
        return "Stopped while reading the input, so nothing was searched.";
    }
};

// It serves one request, and any thread.
class Stop {
public:
    enum class Cause : std::uint8_t { none, interrupted, timeLimit, limit, closedPipe, error };

    void request(Cause cause) { requested_ = cause; }
    // The flag then interrupts the work. A signal's handler can set one, and could not find a Stop.
    void follow(const std::atomic<bool>& flag) { flag_ = &flag; }

    void setTimeLimit(double seconds) { deadline_ = now() + seconds; }
    void liftTimeLimit() { deadline_ = kNever; }

    double secondsLeft() const { return deadline_ - now(); }

    Cause cause() const {
        if (requested_ != Cause::none) return requested_;
        if (isFlagSet()) return Cause::interrupted;
        return now() >= deadline_ ? Cause::timeLimit : Cause::none;
    }
    // Whatever else has stopped the work, the user wants the process to end.
    bool isUrgent() const { return isFlagSet() || now() >= deadline_; }
    explicit operator bool() const { return cause() != Cause::none; }

private:
    static constexpr double kNever = 1e300;

    bool isFlagSet() const { return flag_ != nullptr && *flag_.load(); }

    static double now() {
        const auto ticks = std::chrono::steady_clock::now().time_since_epoch();
        return std::chrono::duration<double>(ticks).count();
    }

    std::atomic<Cause> requested_ = Cause::none;
    std::atomic<const std::atomic<bool>*> flag_ = nullptr;
    std::atomic<double> deadline_ = kNever;
};

}  // namespace slime
