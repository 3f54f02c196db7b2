// Subsets of the observed chunks, chosen so that one of them is free of errors wherever those are.
//
// The chunks are dealt into groups, and the groups into blocks. A subset is any `taken` groups of
// one block. There are errors + blocks * (taken - 1) + 1 groups, and an error spoils only one, so
// some block keeps `taken` unspoiled groups.
#pragma once

#include <functional>
#include <vector>

#include "math/integers.h"

namespace slime {

struct Cover {
    u32 errors;
    // At most errors + 1, so that each block has `taken` groups.
    u32 blocks;
    u32 taken;

    u32 groups() const { return errors + blocks * (taken - 1) + 1; }
    double subsetCount() const;
    // The mean over the subsets, given that groups differ in size by one.
    double meanOver(u64 chunks, const std::function<double(u64 subsetSize)>& valueOf) const;

    // One subset's chunks by number, but no more than `most`. There must be a chunk for every
    // group.
    std::vector<u32> subset(u64 number, u64 chunks, size_t most) const;
};

}  // namespace slime
