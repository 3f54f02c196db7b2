#include "run/driver.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "core/stopwatch.h"

namespace slime {
namespace {

constexpr size_t kMostQueuedBytes = size_t{64} << 20;
// The second thread costs half a millisecond, so a short run with little to write goes without.
constexpr double kShortRunMs = 50;
constexpr size_t kSmallStepBytes = size_t{64} << 10;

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
        while (!(units_ = run_.take(std::max<size_t>(worker.unitsWanted(), 1))).empty())
            if (!run_.attempt([&] { return worker.run(units_, *this, run_.stop); }))
                post(0, 0, [](UnitSink& sink) { sink.cutShort({}); });
        const Stopwatch watch;
        if (delivery_.joinable()) {
            post(0, 0, nullptr);
            delivery_.join();
        }
        run_.attempt([&] { return sink_.release(), true; });
        const std::scoped_lock lock(run_.mutex);
        run_.outcome.total.add(total_);
        run_.outcome.units += unitsEnded_;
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
        const u32 firstUnit = units_.empty() ? 0 : units_.front();
        if (!delivery_.joinable() && bytes < kSmallStepBytes && sinceStart_.ms() < kShortRunMs)
            deliver(firstUnit, step);
        else
            enqueue({firstUnit, bytes, std::move(step)});
        waitedMs_ += watch.ms();
    }

    void enqueue(Posted posted) {
        if (!delivery_.joinable()) delivery_ = std::jthread([this] { deliverQueued(); });
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return queuedBytes_ <= kMostQueuedBytes; });
        // Even empty steps must not pile up for ever.
        posted.bytes += 1024;
        queuedBytes_ += posted.bytes;
        queue_.push_back(std::move(posted));
        changed_.notify_all();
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

    void deliverQueued() {
        for (Posted posted = next(0); posted.step; posted = next(posted.bytes))
            deliver(posted.firstUnit, std::exchange(posted.step, nullptr));
    }

    void deliver(u32 firstUnit, const Step& step) {
        isWhole_ = isWhole_ && sink_.awaitTurn(firstUnit);
        if (isWhole_ && !run_.attempt([&] { return step(*this), sink_.flush(), true; }))
            cutShort({});
    }

    void add(const Row& row) override { sink_.add(row); }
    void addAll(std::string_view kind, std::span<const i64> numbers, size_t width) override {
        sink_.addAll(kind, numbers, width);
    }
    bool keepsPartialUnits() const override { return sink_.keepsPartialUnits(); }

    void endUnit(u32 unit, const Tally& tally) override {
        sink_.endUnit(unit, tally);
        total_.add(tally);
        ++unitsEnded_;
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
    Stopwatch sinceStart_;
    std::jthread delivery_;
    // the delivering one these,
    Tally total_;
    u64 unitsEnded_ = 0;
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
