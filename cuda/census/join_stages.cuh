// The row join's four stages, and what passes between them. search/census/row_join.h has the
// arithmetic.
#pragma once

#include "runtime/gpu.cuh"
#include "search/census/engines.h"

namespace slime::gpu {

// One strand of one class root, which makes a join at each x.
struct alignas(16) Pairing {
    u32 root;
    // Its z class, plus kZClassCount times its number within that class.
    u32 strand;
    u32 slots;
    // Each row's root at first, and then the number of that root's list.
    std::array<u32, kJoinRows> rows;
};

// Entries are loaded four at a time. A list's last four are filled up with zeros.
struct alignas(16) FourEntries {
    std::array<u32, 4> of;
};

struct alignas(8) RowList {
    // In fours.
    u32 first;
    u32 entryCount;
};

struct alignas(16) PlannedJoin {
    RowList streamed;
    Join join;
};

// A middle that three rows did not rule out.
struct alignas(16) JoinSurvivor {
    u64 firstInput;
    u32 column;
    i32 z;
};

struct RootTallies {
    u64 pairings;
    u32 listedRoots;
    // The even and the odd ones.
    u32 rowRoots[2];
};

struct JoinTallies {
    u64 jobs;
    u64 survivors;
    u64 hits;
    u32 listsTaken;
    u32 poolOverflowed;
};

// Shared by one GPU's row joiners.
struct JoinBuffers {
    explicit JoinBuffers(const Gpu& gpu) { hits.reserve(std::min<u64>(gpu.firstCapacity, 4096)); }

    vendor::Event started, ended;

    // For the whole batch.
    Buffer<Column> columns;
    Buffer<RootTallies> rootTallies;
    Buffer<u32> rowRootBits;
    Buffer<u32> rowRoots;
    Buffer<Strand> strands;
    Buffer<u8> strandCounts;
    Band bandOfStrands{};
    Buffer<Pairing> pairings;
    Buffer<u32> usesOfRoot;
    Buffer<u32> listOfRoot;
    Buffer<u32> rootOfList;

    // For the columns that the pool has room for.
    Buffer<JoinTallies> tallies;
    Buffer<RowList> lists;
    Buffer<FourEntries> pool;
    Buffer<u32> choices;
    Buffer<u64> joinCounts;
    Buffer<u64> joinStarts;
    Buffer<PlannedJoin> joins;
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

// Some columns of a batch, each with a list for every listed root.
struct ColumnLists {
    const Column* columns;
    u32 columnCount;
    u32 listsPerColumn;
    RowList* lists;
    FourEntries* pool;
    JoinTallies* tallies;

    HOST_DEVICE u32 count() const { return columnCount * listsPerColumn; }
};

// join_roots.cu: the pairings of the batch's x class.
void pairRowRoots(const JoinRun& run, i32 x);

// join_lists.cu
void buildRowLists(const JoinRun& run, const ColumnLists& lists);

// join_plan.cu: the joins, by the list that they hold.
void planJoins(const JoinRun& run, const ColumnLists& lists, u32 pairingCount);

// join_scan.cu, as far as the hits.
void joinRowLists(const JoinRun& run, const ColumnLists& lists);

}  // namespace slime::gpu
