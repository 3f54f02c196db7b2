// The interface between the commands and the CPU or a GPU: run one pipeline on one batch.
#pragma once

#include <atomic>
#include <limits>
#include <span>
#include <string>

#include <vector>

#include "core/pattern.h"
#include "math/angle.h"
#include "search/census/region_redraw.h"
#include "search/solve/dispatch.h"
#include "search/solve/job.h"

namespace slime {

inline u32 positionCount(std::span<const Position> positions, std::span<const Column> columns) {
    return columns.empty() ? u32(positions.size()) : columns.back().first + columns.back().height;
}

struct Batch {
    // One of the two. Columns get their roots from row sets, whatever the pipeline, and take no
    // keys.
    std::span<const Position> positions = {};
    std::span<const Column> columns = {};
    Goal goal = Goal::seeds;
    KeyRange keys = {};
    // Buffers grow up to this many entries each. A run that needs more says so, and gives nothing.
    u64 budget = std::numeric_limits<u32>::max();
    // The plain kernels add what they have done here as they go, in units of plain::Costs.
    std::atomic<double>* plainProgress = nullptr;
    // The same run will be asked for again, so a GPU does well to capture it as a graph.
    bool comesAgain = false;
    // False leaves the seeds with a gaining slime cell to Backend::searchRedraws.
    bool withRedraws = true;
    // For the row join, whatever the pipeline: the pattern is joinable, and the columns have one x
    // class and lie in one band. It never checks redraws, and keeps no list of jobs.
    bool joinsRows = false;
    // If given, the indices at which parts of the batch start, from 0 up. Their jobs are counted
    // apart.
    std::span<const u32> partStarts = {};

    BatchShape shape(const Pattern& pattern, Hardware hardware) const {
        return {positionCount(positions, columns), u32(pattern.slime().size()), !columns.empty(),
                hardware};
    }

    bool checksRedraws() const { return withRedraws && wantsMatches(goal); }

    void reportPlainWork(double work) const {
        if (plainProgress != nullptr) *plainProgress += work;
    }
};

struct StageTimes {
    double buildMs = 0;
    double rootMs = 0;
    double expandMs = 0;
    double searchMs = 0;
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
    std::vector<u64> jobsByPart = {};
    StageTimes times = {};
    // By index, then by seed.
    std::vector<Hit> hits = {};
};

struct DeviceInfo {
    std::string backend;
    std::string device;
    // A cautious guess at its speed in CPU cores, for use until something has been timed.
    u32 worthInCores;
    Hardware hardware = kAnyCpu;
    u32 gpuNumber = 0;

    bool isGpu() const { return hardware.isGpu; }
};

class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    virtual DeviceInfo info() const = 0;

    // Does the work that depends on no position. Only Goal::candidates may use a wider arc.
    virtual void prepare(const Pattern& pattern, u32 arc) = 0;

    virtual BatchResult run(const Batch& batch, const Pipeline& pipeline) = 0;

    // For a solid block: the matches whose first gaining cell has one of the inputs, in any order.
    virtual std::vector<Match> searchRedraws(const RedrawBatch& batch) = 0;

    // The jobs of the last run, in any order.
    virtual std::vector<Job> lastJobs() const = 0;
};

void sortHits(std::vector<Hit>& hits);

}  // namespace slime
