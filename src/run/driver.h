// The one loop: every worker takes units from one queue, and what it finds goes to a sink.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/stop.h"
#include "io/journal/row_sink.h"
#include "run/progress.h"

namespace slime {

// A worker's way to the sink. Steps run in order on another thread, so that the device does not
// wait while its results are rechecked and formatted.
class Outbox {
public:
    using Step = std::function<void(UnitSink&)>;

    virtual ~Outbox() = default;

    // `progress` is the work that the step stands for. Waits if the steps hold too many bytes.
    virtual void post(double progress, size_t bytes, Step step) = 0;
    // If not, only the sum of the tallies matters.
    virtual bool recordsUnits() const = 0;
};

// Works on one device.
class Worker {
public:
    virtual ~Worker() = default;

    // So many should take a fraction of a second.
    virtual size_t unitsWanted() const { return 1; }
    // Posts steps that end each unit in turn. False if `stop` cut it short.
    virtual bool run(std::span<const u32> units, Outbox& outbox, Stop& stop) = 0;
};

using Workers = std::vector<std::unique_ptr<Worker>>;

struct Outcome {
    // Of what the sinks kept.
    Tally total;
    bool isComplete = false;
    // The longest that a worker waited for its steps.
    double waitedMs = 0;
    // Those that were finished.
    u64 units = 0;
};

// There is a sink for each worker, or one for all. A worker's error ends the run as a stop would,
// and is then passed on.
Outcome drive(const Workers& workers, std::span<const u32> units, std::span<UnitSink* const> sinks,
              Progress::Task progress, Stop& stop);

}  // namespace slime
