// Runs the four modes in rotation, and proves each run equal to mode 0's first.
#pragma once

#include "io/read/pattern_reader.h"
#include "io/write/output.h"
#include "run/exit_status.h"
#include "search/solve/seed_solver.h"

namespace slime {

struct BenchmarkInput {
    const DrawnPattern& drawn;
    std::span<const Position> positions;
    u32 repeats;
    // How long the back end took to start.
    double startUpMs = 0;
    // The kernels that modes 1 to 3 are to use, if not the dispatcher's.
    Pipeline forced = {};
    bool useGraphs = true;
};

// Writes the JSON lines of docs/benchmark.md.
ExitStatus runBenchmark(Backend& backend, const BenchmarkInput& input, const Output& output);

}  // namespace slime
