// While it lives, a signal asks the work to stop, and the reader of the output cannot keep a
// stopped run alive.
#pragma once

#include <optional>

#include "core/stop.h"
#include "core/stopwatch.h"
#include "io/write/output.h"
#include "run/ticker.h"

namespace slime {

class StopGuard {
public:
    // With `needsReader`, the work is also stopped once nobody reads the output any more.
    StopGuard(Stop& stop, const Output& output, bool needsReader = true);

private:
    void check();

    Stop& stop_;
    const Output& output_;
    bool needsReader_;
    u64 lastWrite_ = 0;
    Stopwatch blocked_;
    std::optional<Ticker> ticker_;
};

}  // namespace slime
