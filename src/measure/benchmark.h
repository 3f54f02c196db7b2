// Runs the four modes in rotation, and proves each run equal to mode 0's first.
#pragma once

#include "io/read/benchmark_record.h"
#include "io/read/pattern_reader.h"
#include "io/write/output.h"
#include "run/observer.h"
#include "search/device.h"

namespace slime {

struct BenchmarkInput {
    const DrawnPattern& drawn;
    Batch batch;
    // By default, as many rounds as it takes for the times to settle.
    std::optional<u32> repeats;
    // How long the device took to start.
    double startUpMs = 0;
    // The kernels that modes 1 to 3 are to use, if not the dispatcher's.
    Pipeline forced = {};
    bool useGraphs = true;
    SlimeRule rule = SlimeRule();
};

// Writes the JSON lines of docs/reference/benchmark.md.
BenchmarkRecord runBenchmark(Device& device, const BenchmarkInput& input, Output& output,
                             Observer& observer);

}  // namespace slime
