// The classes of a list of positions, and the roots that are found for them.
#pragma once

#include "runtime/buffer.cuh"
#include "runtime/threads.cuh"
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
    // A word for each class, and 0 until the class is known to have a root.
    u32* hasRoots = nullptr;

    __device__ u32 count() const { return entries != nullptr ? *entryCount : positionCount; }
    __device__ ClassEntry entry(u32 owner) const {
        return entries != nullptr ? entries[owner] : ClassEntry{positions[owner], owner, 1};
    }
    // The index of a position.
    __device__ u32 member(u32 place) const { return entries != nullptr ? members[place] : place; }
};

// A root or a relaxed root of the class `owner`.
struct alignas(8) FoundRoot {
    u32 owner;
    u32 root : kRootBits;
    u32 oddCell : 32 - kRootBits;
};

// Every so many of a class's members.
struct MemberShare {
    u32 first;
    u32 stride;
    u32 count;

    __device__ u32 at(u32 i) const { return first + i * stride; }
};

// Calls step(root, share) with a whole warp at a time. A root is shared among as many threads as
// the average class has members, and a thread with nothing to do gets an empty share.
template <class Step>
__device__ void forEachShare(const Classes& classes, DeviceList<FoundRoot> roots, Step step) {
    const u32 shares =
        (classes.positionCount + classes.count() - 1) / std::max(classes.count(), 1U);
    const u64 total = roots.size() * shares;
    for (u64 i = firstThreadItem(); i - laneId() < total; i += threadStride()) {
        const u64 root = std::min(i, total - 1) / shares;
        const auto share = u32(i - root * shares);
        const FoundRoot found = roots.items[root];
        const ClassEntry entry = classes.entry(found.owner);
        step(found, MemberShare{entry.first + share, shares,
                                i < total ? (entry.size + shares - 1 - share) / shares : 0});
    }
}

}  // namespace slime::gpu
