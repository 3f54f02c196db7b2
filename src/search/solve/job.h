// What passes between the stages, on the host and on a GPU alike.
#pragma once

#include "core/position.h"
#include "math/slime_rule.h"

namespace slime {

// One root at one position. `index` is that position's number in its batch.
struct alignas(16) Job {
    Position at;
    u32 index;
    u32 root;
};

// How far a run goes.
enum class Goal : u8 {
    roots,       // stop once the jobs are known
    candidates,  // the middles at which the slime cells fit the arc; for testing the filters
    seeds,
    counts,
};

HOST_DEVICE constexpr bool wantsMatches(Goal goal) {
    return goal == Goal::seeds || goal == Goal::counts;
}

constexpr u64 kNoSeed = kSeedMask + 1;

// For Goal::seeds, one match. For Goal::counts, a share of one position's count with the smallest
// match in that share; a correction is -1 with kNoSeed. For Goal::candidates, a search key.
struct alignas(16) Hit {
    u64 seed;
    u32 index;
    i32 count = 1;

    bool operator==(const Hit&) const = default;
};

// Orders the search of one position.
HOST_DEVICE constexpr u64 searchKey(u32 root, u32 middle) {
    return (u64{root} << kMiddleBits) | middle;
}

constexpr u64 kSearchKeyCount = u64{kRootCount} * kMiddleCount;

// For a position with more work than one batch should hold.
struct KeyRange {
    u64 begin = 0;
    u64 end = kSearchKeyCount;

    bool operator==(const KeyRange&) const = default;

    HOST_DEVICE constexpr bool touches(u32 root) const {
        return searchKey(root, kMiddleCount - 1) >= begin && searchKey(root, 0) < end;
    }
    HOST_DEVICE constexpr bool contains(u32 root, u32 middle) const {
        return searchKey(root, middle) >= begin && searchKey(root, middle) < end;
    }
    HOST_DEVICE constexpr bool containsInput(u64 firstInput) const {
        return contains(rootOf(firstInput), middleOf(firstInput));
    }
};

// What every step of a run needs to know about it.
struct SearchTarget {
    KeyRange keys;
    u32 arc;
    Goal goal;
    bool checksRedraws = false;
};

}  // namespace slime
