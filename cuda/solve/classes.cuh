// The classes of a list of positions, and the roots that are found for them.
#pragma once

#include "runtime/buffer.cuh"
#include "runtime/threads.cuh"
#include "search/solve/job.h"
#include "search/solve/root_sieve.h"

namespace slime::gpu {

// A class's place in the list of members.
struct alignas(16) ClassEntry {
    Position representative;
    u32 first;
    u32 size;
};

// Without entries, each position is a class of its own.
struct Classes {
    const Position* positions;
    u32 positionCount;
    const ClassEntry* entries = nullptr;
    const u32* members = nullptr;
    const u32* entryCount = nullptr;
    // For compaction: how many each class has.
    u32* liveRoots = nullptr;

    __device__ u32 count() const { return entries != nullptr ? *entryCount : positionCount; }
    __device__ ClassEntry entry(u32 owner) const {
        return entries != nullptr ? entries[owner] : ClassEntry{positions[owner], owner, 1};
    }
    // The index of a position.
    __device__ u32 member(u32 place) const { return entries != nullptr ? members[place] : place; }
    __device__ Job jobAt(u32 place, u32 root) const {
        const u32 index = member(place);
        return {positions[index], index, root};
    }
};

// A root or a relaxed root of the class `owner`.
struct alignas(8) FoundRoot {
    u32 owner;
    u32 root : kRootBits;
    u32 oddCell : 32 - kRootBits;

    // A true root within the run's keys. Only those make jobs.
    __device__ bool isLive() const { return oddCell == kNoOddCell; }
};

}  // namespace slime::gpu
