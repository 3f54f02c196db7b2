// The driver with several workers: order, stops, errors, and the pool. CI runs these under TSan
// too.
#include <numeric>
#include <random>

#include "core/thread_pool.h"
#include "run/direct_sink.h"
#include "support/catch.h"

namespace slime::test {
namespace {

constexpr u32 kUnitCount = 400;

constexpr u32 kSmallUnits = 50;

enum class Mishap : u8 { none, stop, workerFails, stepFails };

// Each unit has one row, which is its number.
class NumberWorker final : public Worker {
public:
    NumberWorker(size_t wanted, Mishap mishap, u32 at)
        : wanted_(wanted), mishap_(mishap), at_(at) {}

    size_t unitsWanted() const override { return wanted_; }

    bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) override {
        for (const u32 unit : units) {
            const Mishap now = unit == at_ ? mishap_ : Mishap::none;
            if (now == Mishap::workerFails) throw std::runtime_error("the device has gone");
            if (now == Mishap::stop) return stop.request(Stop::Cause::limit), false;
            std::this_thread::sleep_for(std::chrono::microseconds(random_() % 100));
            // Some steps are large enough to make the worker wait, and the first need no thread.
            outbox.post(
                1, unit < kSmallUnits ? 0 : (1 + random_() % 48) << 20,
                [=, device = std::this_thread::get_id()](UnitSink& sink) {
                    if (now == Mishap::stepFails) throw std::runtime_error("the disk has gone");
                    sink.add({"number",
                              std::array<i64, 2>{unit, i64{std::this_thread::get_id() != device}}});
                    sink.endUnit(unit, {.matches = 1});
                });
        }
        return true;
    }

private:
    size_t wanted_;
    Mishap mishap_;
    u32 at_;
    std::mt19937 random_{u32(wanted_)};
};

struct NumberRows final : RowSink {
    std::vector<i64> numbers;
    i64 offTheDeviceThread = 0;

    void add(const Row& row) override {
        numbers.push_back(row.numbers[0]);
        offTheDeviceThread += row.numbers[1];
    }
};

template <class T>
std::vector<T> countingUp(u32 count) {
    std::vector<T> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

Outcome driveNumbers(NumberRows& rows, bool inOrder, Mishap mishap = Mishap::none, u32 at = 0) {
    Workers workers;
    for (const size_t wanted : {1, 2, 7, 30})
        workers.push_back(std::make_unique<NumberWorker>(wanted, mishap, at));
    Stop stop;
    Observer nobody;
    return DirectSink(rows, inOrder)
        .drive(workers, countingUp<u32>(kUnitCount), {nobody, "test", kUnitCount}, stop);
}

TEST_CASE("several workers do each unit once, in order if the sink asks for it", "[threads]") {
    const bool inOrder = GENERATE(false, true);
    NumberRows rows;
    const Outcome outcome = driveNumbers(rows, inOrder);
    CHECK(outcome.isComplete);
    CHECK(outcome.total.matches == kUnitCount);
    CHECK(rows.offTheDeviceThread >= kUnitCount - kSmallUnits);
    if (!inOrder) std::ranges::sort(rows.numbers);
    CHECK(rows.numbers == countingUp<i64>(kUnitCount));
}

TEST_CASE("after a stop or an error, the rows are those before it and no others", "[threads]") {
    const Mishap mishap = GENERATE(Mishap::stop, Mishap::workerFails, Mishap::stepFails);
    const u32 at = GENERATE(0U, 1U, 45U, 123U, kUnitCount - 1);
    NumberRows rows;
    if (mishap == Mishap::stop) {
        const Outcome outcome = driveNumbers(rows, true, mishap, at);
        CHECK(!outcome.isComplete);
        CHECK(outcome.total.matches == at);
    } else {
        CHECK_THROWS_WITH(driveNumbers(rows, true, mishap, at), says("has gone"));
    }
    CHECK(rows.numbers == countingUp<i64>(at));
}

TEST_CASE("the pool gives each item to one thread, and goes on after an error", "[threads]") {
    ThreadPool pool(5);
    for (u32 count = 0; count < 200; ++count) {
        std::vector<u32> visits(count);
        std::vector<u32> byThread(pool.size());
        pool.forEach(count, 1 + count % 7, [&](u64 begin, u64 end, u32 thread) {
            for (u64 i = begin; i < end; ++i) ++visits[i];
            byThread.at(thread) += u32(end - begin);
        });
        REQUIRE(std::ranges::count(visits, 1) == count);
        REQUIRE(std::accumulate(byThread.begin(), byThread.end(), 0U) == count);
        REQUIRE_THROWS_WITH(pool.forEach(count + 1, 1,
                                         [&](u64 item, u64, u32) {
                                             if (item == count / 2)
                                                 throw std::runtime_error("it failed");
                                         }),
                            "it failed");
    }
}

}  // namespace
}  // namespace slime::test
