// The row join's three stages, and what passes between them. search/census/row_join.h has the
// arithmetic.
#pragma once

#include "core/region.h"
#include "runtime/gpu.cuh"
#include "search/census/engines.h"

namespace slime::gpu {

// A tail of a join's smallest row, and the slots at which no other row rules it out.
struct alignas(16) JoinSurvivor {
    u32 pairing;
    u32 column;
    u32 tail;
    u32 slots;
};

struct RootTallies {
    u64 pairings;
    u32 sets;
    // The even and the odd ones.
    u32 rowRoots[2];
};

struct JoinTallies {
    u64 jobs;
    u64 survivors;
    u64 hits;
    u32 setsTaken;
    u32 partsTaken;
};

// Shared by one GPU's row joiners.
struct JoinBuffers {
    explicit JoinBuffers(const Gpu& gpu) { hits.reserve(std::min<u64>(gpu.firstCapacity, 4096)); }

    // For the whole batch.
    Buffer<Column> columns;
    Buffer<RootTallies> rootTallies;
    Buffer<u32> rowRootBits;
    Buffer<u32> rowRoots;
    Buffer<u32> boxOfRoot;
    Buffer<Strand> strands;
    Buffer<u8> strandCounts;
    Band bandOfStrands{};
    Buffer<Pairing> pairings;
    Buffer<u32> setOfBox;
    Buffer<u32> rootOfSet;

    // For the columns whose sets are held at one time.
    Buffer<JoinTallies> tallies;
    Buffer<TailSet> sets;
    Buffer<u16> setSizes;
    Buffer<JoinSurvivor> survivors;
    Buffer<Hit> hits;
};

// What stays the same from stage to stage of one batch.
struct JoinRun {
    Gpu& gpu;
    JoinBuffers& buffers;
    BlockSize block;
    Band band;
    SearchTarget target;
    // These two point to the device.
    PatternView pattern;
    const FilterTables* filterTables;
};

// Some columns of a batch, each with its own sets.
struct ColumnSets {
    const Column* columns;
    u32 columnCount;
    u32 setsPerColumn;
    TailSet* sets;
    u16* sizes;
    JoinTallies* tallies;

    HOST_DEVICE u32 count() const { return columnCount * setsPerColumn; }
};

// join_roots.cu: the pairings of the batch's x class.
void pairRowRoots(const JoinRun& run, i32 x);

// join_sets.cu
void buildTailSets(const JoinRun& run, const ColumnSets& sets);

// join_scan.cu, as far as the hits.
void joinTailSets(const JoinRun& run, const ColumnSets& sets, Span pairings);

}  // namespace slime::gpu
