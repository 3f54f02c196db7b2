// One GPU's stream and buffers, and the views of them that kernels take.
#pragma once

#include <array>

#include "runtime/buffer.cuh"
#include "runtime/threads.cuh"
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
    vendor::Stream stream;
    vendor::DeviceFacts device;
    vendor::Event started, built, rooted, expanded, searched;
    Pinned<std::array<Position, 1 << 16>> staged;
    Pinned<Report> report;

    // Set by Backend::prepare.
    Buffer<Cell> cells;
    Buffer<RootSieve> sieve;
    Buffer<FilterTables> filterTables;
    Buffer<FilterRow> filterRows;
    Buffer<u64> gainingInputs;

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
    Buffer<u32> partStarts;

    // For regions. As many columns go through at a time as their row sets have room.
    Buffer<Column> columns;
    Buffer<u64> rowSets;

    // These grow when a run fills them.
    Buffer<FoundRoot> roots;
    Buffer<u32> rootsByClass;
    Buffer<Job> jobs;
    Buffer<Hit> hits;

    Buffer<Tallies> tallies;
    Buffer<std::byte> scratch;
};

struct Launcher {
    Workspace& space;

    // As many blocks as the GPU can hold at once.
    template <auto kKernel, class... Arguments>
    void launch(Arguments... arguments) const {
        launchAtMost<kKernel>(~u32{0}, arguments...);
    }

    // The same, but no more than it takes for so many warps.
    template <auto kKernel, class... Arguments>
    void launchAtMost(u64 warps, Arguments... arguments) const {
        static const u32 resident = std::max(vendor::residentBlocks(kKernel, kBlockThreads), 1U);
        const u64 blocks = std::min<u64>(resident * space.device.multiprocessors, blocksFor(warps));
        space.stream.launch(kKernel, u32(blocks), kBlockThreads, arguments...);
    }

    u64 blocksFor(u64 warps) const {
        return divideRoundingUp(warps * space.device.warpWidth, kBlockThreads);
    }

    // A warp for each item, so that the GPU's own scheduler evens out items of very different cost.
    template <auto kKernel, class... Arguments>
    void launchPerWarp(u64 items, Arguments... arguments) const {
        space.stream.launch(kKernel, u32(blocksFor(items)), kBlockThreads, arguments...);
    }

    template <class Primitive, class... Arguments>
    void apply(Primitive primitive, Arguments... arguments) const {
        vendor::Scratch scratch;
        primitive(scratch, space.stream, arguments...);
        scratch.memory = space.scratch.reserve(scratch.bytes + 1);
        primitive(scratch, space.stream, arguments...);
    }
};

// What stays the same from stage to stage of one run.
struct BatchRun : Launcher {
    const Pattern& hostPattern;
    const Batch& batch;
    Pipeline pipeline;
    // These two point to the device.
    PatternView pattern;
    FilterRows filterRows;
    SearchTarget target;

    Tallies* tallies() const { return space.tallies.data(); }
    DeviceList<FoundRoot> roots() const {
        return listIn(space.roots, &tallies()->roots, batch.budget);
    }
    DeviceList<Job> jobs() const { return listIn(space.jobs, &tallies()->jobs, batch.budget); }
    DeviceList<Hit> hits() const { return listIn(space.hits, &tallies()->hits, batch.budget); }
};

}  // namespace slime::gpu
