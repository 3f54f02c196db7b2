// The buffers that one GPU's seed solvers share, and the views of them that kernels take.
#pragma once

#include <array>

#include "runtime/gpu.cuh"
#include "search/solve/cell_grid.h"
#include "search/solve/middle_filter.h"
#include "search/solve/row_sets.h"
#include "search/solve/seed_solver.h"
#include "solve/classes.cuh"

namespace slime::gpu {

// Counts stay on the device, so that no stage waits for the host.
struct Tallies {
    u64 roots;
    u64 jobs;
    u64 hits;
    u64 redrawChecks;
    u64 activePositions;
    u32 classes;
    u32 members;
};

// All that the host needs of most runs, so that it waits for the device once.
struct Report {
    Tallies tallies;
    std::array<Hit, 256> firstHits;
};

struct alignas(8) Membership {
    u32 leader;
    u32 rank;
};

struct Workspace {
    explicit Workspace(const Gpu& gpu) {
        // An allocation takes longer than a small run.
        const u64 few = std::min<u64>(gpu.firstCapacity, 1U << 16);
        positions.reserve(few);
        zeros.reserve(4 * few);
        memberships.reserve(few);
        classes.reserve(few);
        members.reserve(few);
        rootOffsets.reserve(2 * few);
        jobOffsets.reserve(2 * few);
        packedRoots.reserve(gpu.firstCapacity);
        columns.reserve(few);
        tallies.reserve(1);
        roots.reserve(gpu.firstCapacity);
        jobs.reserve(gpu.firstCapacity);
        hits.reserve(gpu.firstCapacity);
    }

    vendor::Event started, built, rooted, expanded, searched;
    Pinned<Report> report;

    Buffer<Position> positions;
    Buffer<Column> columns;

    // For grouping by class. All that must start at 0 lies together.
    Buffer<u32> zeros;
    Buffer<Membership> memberships;
    Buffer<ClassEntry> classes;
    Buffer<u32> members;

    // For expansion.
    Buffer<u64> rootOffsets;
    Buffer<u64> jobOffsets;
    Buffer<u32> packedRoots;

    // For counting jobs by unit.
    Buffer<u32> unitStarts;
    Buffer<u64> counts;

    // These grow when a run fills them.
    Buffer<FoundRoot> roots;
    Buffer<Job> jobs;
    Buffer<Hit> hits;

    Buffer<Tallies> tallies;
};

// What stays the same from stage to stage of one run.
struct BatchRun {
    Gpu& gpu;
    Workspace& space;
    const SolverOptions& options;
    const Batch& batch;
    Pipeline pipeline;
    SearchTarget target;
    u64 budget;
    CellGrid grid;
    // These point to the device.
    PatternView pattern;
    FilterRows filterRows;
    const RootSieve* sieve;
    const FilterTables* filterTables;
    const u64* gainingInputs;

    // Their count stays on the device. Few batches have more roots or jobs than this.
    u64 likelyMostRoots() const {
        return u64(16 * double(batch.size()) * expectedRoots(pattern.slimeCount));
    }

    // A thread for each of those, and no multiprocessor left idle in case there are more.
    template <auto kKernel, class... Arguments>
    void launchOverList(Arguments... arguments) const {
        const u64 least = u64{gpu.facts.multiprocessors} * kBlockThreads - 1;
        gpu.launchFor<kKernel>(std::max(likelyMostRoots(), least), arguments...);
    }

    Tallies* tallies() const { return space.tallies.data(); }
    DeviceList<FoundRoot> roots() const { return listIn(space.roots, &tallies()->roots, budget); }
    DeviceList<Job> jobs() const { return listIn(space.jobs, &tallies()->jobs, budget); }
    DeviceList<Hit> hits() const { return listIn(space.hits, &tallies()->hits, budget); }
};

}  // namespace slime::gpu
