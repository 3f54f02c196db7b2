// The engine that finds the seeds with one pattern at the positions of a batch.
#pragma once

#include <atomic>
#include <limits>
#include <span>

#include "core/batch.h"
#include "core/pattern.h"
#include "math/angle.h"
#include "search/solve/dispatch.h"
#include "search/solve/job.h"

namespace slime {

struct SolverOptions {
    // Only Goal::candidates may use a wider one.
    u32 arc = kSlimeArc;
    // Columns get their roots from row sets, whatever the pipeline. Those need tables of their own.
    bool takesColumns = false;
    // False leaves out the seeds with a gaining slime cell.
    bool withRedraws = true;
    bool listsJobs = false;
    // For batches that come again, which a GPU then replays as a graph.
    bool usesGraphs = false;
    // The plain kernels add what they have done here as they go, in units of plain::Costs.
    std::atomic<double>* plainProgress = nullptr;

    void reportPlainWork(double work) const {
        if (plainProgress != nullptr) *plainProgress += work;
    }
};

struct BatchOptions {
    Pipeline pipeline = kTunedPipeline;
    Goal goal = Goal::seeds;
    // Not for columns.
    KeyRange keys = {};
    // Buffers grow up to this many entries each. A run that needs more says so, and gives nothing.
    u64 budget = std::numeric_limits<u32>::max();
    // If the batch reaches into several units, the indices at which they start, from 0 up.
    std::span<const u32> unitStarts = {};
    // If not, the caller can sort them while the device goes on.
    bool sortsHits = true;
};

inline SearchTarget targetOf(const SolverOptions& solver, const BatchOptions& batch) {
    return {batch.keys, solver.arc, batch.goal, solver.withRedraws && wantsMatches(batch.goal)};
}

struct StageTimes {
    double buildMs = 0;
    double rootMs = 0;
    double expandMs = 0;
    double searchMs = 0;
    // From coordinates in host memory to sorted hits in host memory.
    double hostMs = 0;

    void add(const StageTimes& other) {
        buildMs += other.buildMs;
        rootMs += other.rootMs;
        expandMs += other.expandMs;
        searchMs += other.searchMs;
        hostMs += other.hostMs;
    }
};

struct BatchResult {
    bool overBudget = false;
    // With the kernels that ran.
    Pipeline pipeline = {};
    bool replayed = false;
    u64 classes = 0;
    u64 activePositions = 0;
    u64 jobs = 0;
    // Pairs of a position and a relaxed root, or for the plain check of a position and a cell.
    u64 redrawChecks = 0;
    std::vector<u64> jobsByUnit = {};
    StageTimes times = {};
    // By index, then by seed, if the options say so.
    std::vector<Hit> hits = {};
    // In any order, if the options ask for them.
    std::vector<Job> jobList = {};
};

class SeedSolver {
public:
    virtual ~SeedSolver() = default;

    virtual BatchResult run(const Batch& batch, const BatchOptions& options) = 0;
};

void sortHits(std::vector<Hit>& hits, u32 threads = 1);

}  // namespace slime
