#include "run/driver.h"

#include <condition_variable>
#include <deque>
#include <mutex>

#include "core/stopwatch.h"

namespace slime {
namespace {

constexpr size_t kMostQueuedBytes = size_t{64} << 20;

// What the workers share.
struct SharedRun {
    Stop& stop;
    Progress progress;
    std::span<const u32> waiting;
    std::mutex mutex = {};
    Outcome outcome = {.total = {}, .isComplete = true};
    std::exception_ptr error = {};

    std::span<const u32> take(size_t wanted) {
        const std::scoped_lock lock(mutex);
        const std::span<const u32> units =
            waiting.first(stop ? 0 : std::min(wanted, waiting.size()));
        waiting = waiting.subspan(units.size());
        return units;
    }

    // False on an error, which is kept for the end.
    bool attempt(const std::function<bool()>& work) {
        try {
            return work();
        } catch (...) {
            stop.request(Stop::Cause::error);
            const std::scoped_lock lock(mutex);
            if (!error) error = std::current_exception();
            return false;
        }
    }
};

// One worker's two threads. It stands between the steps and the sink, to add up their tallies.
class Lane final : Outbox, UnitSink {
public:
    Lane(SharedRun& run, UnitSink& sink) : run_(run), sink_(sink) {}

    void work(Worker& worker) {
        std::jthread delivery([this] { deliver(); });
        while (!(units_ = run_.take(std::max<size_t>(worker.unitsWanted(), 1))).empty())
            if (!run_.attempt([&] { return worker.run(units_, *this, run_.stop); }))
                post(0, 0, [](UnitSink& sink) { sink.cutShort({}); });
        const Stopwatch watch;
        post(0, 0, nullptr);
        delivery.join();
        const std::scoped_lock lock(run_.mutex);
        run_.outcome.total.add(total_);
        run_.outcome.isComplete &= isWhole_;
        run_.outcome.waitedMs = std::max(run_.outcome.waitedMs, waitedMs_ + watch.ms());
    }

private:
    struct Posted {
        u32 firstUnit;
        size_t bytes;
        Step step;
    };

    void post(double progress, size_t bytes, Step step) override {
        const Stopwatch watch;
        run_.progress.done += progress;
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return queuedBytes_ <= kMostQueuedBytes; });
        // Even empty steps must not pile up for ever.
        bytes += 1024;
        queuedBytes_ += bytes;
        queue_.push_back({units_.empty() ? 0 : units_.front(), bytes, std::move(step)});
        changed_.notify_all();
        waitedMs_ += watch.ms();
    }

    bool recordsUnits() const override { return !keepsPartialUnits(); }

    Posted next(size_t bytesDone) {
        std::unique_lock lock(mutex_);
        queuedBytes_ -= bytesDone;
        changed_.notify_all();
        changed_.wait(lock, [&] { return !queue_.empty(); });
        Posted posted = std::move(queue_.front());
        queue_.pop_front();
        return posted;
    }

    void deliver() {
        for (Posted posted = next(0); posted.step; posted = next(posted.bytes)) {
            isWhole_ = isWhole_ && sink_.awaitTurn(posted.firstUnit);
            if (isWhole_ && !run_.attempt([&] { return posted.step(*this), sink_.flush(), true; }))
                cutShort({});
            posted.step = nullptr;
        }
        run_.attempt([&] { return sink_.release(), true; });
    }

    void add(const Row& row) override { sink_.add(row); }
    bool keepsPartialUnits() const override { return sink_.keepsPartialUnits(); }

    void endUnit(u32 unit, const Tally& tally) override {
        sink_.endUnit(unit, tally);
        total_.add(tally);
    }

    void cutShort(const Tally& partial) override {
        sink_.cutShort(partial);
        if (keepsPartialUnits()) total_.add(partial);
        isWhole_ = false;
    }

    SharedRun& run_;
    UnitSink& sink_;
    // The worker's thread has these,
    std::span<const u32> units_;
    double waitedMs_ = 0;
    // the delivering one these,
    Tally total_;
    bool isWhole_ = true;
    // and both the rest.
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Posted> queue_;
    size_t queuedBytes_ = 0;
};

}  // namespace

Outcome drive(const Workers& workers, std::span<const u32> units, std::span<UnitSink* const> sinks,
              Progress::Task progress, Stop& stop) {
    SharedRun run{stop, Progress(std::move(progress)), units};
    const auto work = [&](size_t i) { Lane(run, *sinks[i % sinks.size()]).work(*workers[i]); };
    std::vector<std::jthread> others;
    for (size_t i = 1; i < workers.size(); ++i) others.emplace_back(work, i);
    work(0);
    others.clear();
    if (run.error) std::rethrow_exception(run.error);
    run.outcome.isComplete &= run.waiting.empty();
    return run.outcome;
}

}  // namespace slime
