// The buffers that one GPU's seed solvers share, and the views of them that kernels take.
#pragma once

#include <array>

#include "runtime/gpu.cuh"
#include "search/solve/middle_filter.h"
#include "search/solve/root_sieve.h"
#include "search/solve/row_sets.h"
#include "search/solve/seed_solver.h"

namespace slime::gpu {

// Counts stay on the device, so that no stage waits for the host.
struct Tallies {
    u64 roots;
    u64 jobs;
    u64 hits;
    u64 redrawChecks;
    u32 classes;
    u32 activePositions;
};

// All that the host needs of most runs, so that it waits for the device once.
struct Report {
    Tallies tallies;
    std::array<Hit, 256> firstHits;
};

// A root or a relaxed root of the class `owner`.
struct alignas(8) FoundRoot {
    u32 owner;
    u32 root : kRootBits;
    u32 oddCell : 32 - kRootBits;
};

// The indices of class c are members[starts[c]] up to members[starts[c + 1]].
struct Classes {
    const Position* positions;
    const u32* members;
    const u64* starts;
    const u32* count;
    u32 positionCount;

    __device__ Position representative(u32 index) const {
        return positions[members[starts[index]]];
    }
};

struct Workspace {
    explicit Workspace(const Gpu& gpu) {
        // 64 MiB.
        constexpr u64 kRowSetsHeld = 2048;
        rowSets.reserve(kRowSetsHeld * kRowSetWords);
        roots.reserve(gpu.firstCapacity);
        jobs.reserve(gpu.firstCapacity);
        hits.reserve(gpu.firstCapacity);
    }

    vendor::Event started, built, rooted, expanded, searched;
    Pinned<std::array<Position, 1 << 16>> staged;
    Pinned<Report> report;

    // One entry for each position or class.
    Buffer<Position> positions;
    Buffer<u32> indices;
    Buffer<u64> keys;
    Buffer<u64> sortedKeys;
    Buffer<u32> members;
    Buffer<u64> classStarts;
    Buffer<u64> rootStarts;
    Buffer<u32> classOfMember;
    Buffer<u8> hasRoots;
    Buffer<u32> activeMembers;
    Buffer<u64> jobStarts;
    Buffer<u64> counts;
    Buffer<u32> unitStarts;

    // For regions. As many columns go through at a time as their row sets have room.
    Buffer<Column> columns;
    Buffer<u64> rowSets;

    // These grow when a run fills them.
    Buffer<FoundRoot> roots;
    Buffer<u32> rootsByClass;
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
    // These point to the device.
    PatternView pattern;
    FilterRows filterRows;
    const RootSieve* sieve;
    const FilterTables* filterTables;
    const u64* gainingInputs;

    Tallies* tallies() const { return space.tallies.data(); }
    DeviceList<FoundRoot> roots() const { return listIn(space.roots, &tallies()->roots, budget); }
    DeviceList<Job> jobs() const { return listIn(space.jobs, &tallies()->jobs, budget); }
    DeviceList<Hit> hits() const { return listIn(space.hits, &tallies()->hits, budget); }
};

}  // namespace slime::gpu
