// Passes the rows of all workers straight on, in the order of the units or as they come.
#pragma once

#include <condition_variable>
#include <mutex>

#include "core/stopwatch.h"
#include "run/driver.h"

namespace slime {

class DirectSink final : public UnitSink {
public:
    // In order, the units must count up from 0, and none follows one that was cut short.
    DirectSink(RowSink& rows, bool inOrder) : rows_(rows), inOrder_(inOrder) {}

    Outcome drive(const Workers& workers, std::span<const u32> units, Progress::Task progress,
                  Stop& stop) {
        UnitSink* const sink = this;
        return slime::drive(workers, units, {&sink, 1}, std::move(progress), stop);
    }

    // The time that the rows took to pass on.
    double busyMs() const { return busyMs_; }

private:
    bool awaitTurn(u32 unit) override {
        std::unique_lock lock(mutex_);
        turnChanged_.wait(lock, [&] { return !inOrder_ || isCut_ || turn_ >= unit; });
        return !(inOrder_ && isCut_);
    }

    void add(const Row& row) override {
        timed([&] { rows_.add(row); });
    }
    void addAll(std::string_view kind, std::span<const i64> numbers, size_t width) override {
        timed([&] { rows_.addAll(kind, numbers, width); });
    }
    void flush() override {
        timed([&] { rows_.flush(); });
    }

    void endUnit(u32 unit, const Tally& /*tally*/) override {
        const std::scoped_lock lock(mutex_);
        turn_ = unit + 1;
        turnChanged_.notify_all();
    }

    bool keepsPartialUnits() const override { return true; }

    void cutShort(const Tally& /*partial*/) override {
        const std::scoped_lock lock(mutex_);
        isCut_ = true;
        turnChanged_.notify_all();
    }

    template <class Work>
    void timed(Work work) {
        const std::scoped_lock lock(mutex_);
        const Stopwatch watch;
        work();
        busyMs_ += watch.ms();
    }

    RowSink& rows_;
    bool inOrder_;
    std::mutex mutex_;
    std::condition_variable turnChanged_;
    u32 turn_ = 0;
    bool isCut_ = false;
    double busyMs_ = 0;
};

}  // namespace slime
