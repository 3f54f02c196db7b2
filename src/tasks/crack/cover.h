// Subsets of the observed chunks, chosen so that one of them is free of errors wherever those are.
//
// The chunks are dealt into groups, and the groups into blocks. A subset is any `taken` groups of
// one block. There are errors + blocks * (taken - 1) + 1 groups, and an error spoils only one, so
// some block keeps `taken` unspoiled groups.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "math/integers.h"

namespace slime {

inline double waysToChoose(u32 taken, u32 from) {
    double ways = 1;
    for (u32 i = 1; i <= taken; ++i) ways = ways * (from + 1 - i) / i;
    return ways;
}

struct Cover {
    u32 errors;
    // At most errors + 1, so that each block has `taken` groups.
    u32 blocks;
    u32 taken;

    u32 groups() const { return errors + blocks * (taken - 1) + 1; }
    double subsetCount() const {
        const u32 longerBlocks = groups() % blocks;
        return longerBlocks * waysToChoose(taken, groups() / blocks + 1) +
               (blocks - longerBlocks) * waysToChoose(taken, groups() / blocks);
    }

    // The mean over the subsets, given that groups differ in size by one.
    double meanOver(u64 chunks, const std::function<double(u64 subsetSize)>& valueOf) const {
        const double longShare = double(chunks % groups()) / groups();
        double mean = 0;
        for (u32 longer = 0; longer <= taken; ++longer) {
            mean += waysToChoose(longer, taken) * std::pow(longShare, longer) *
                    std::pow(1 - longShare, taken - longer) *
                    valueOf(chunks / groups() * taken + longer);
        }
        return mean;
    }

    // One subset's chunks by number, but no more than `most`. There must be a chunk for every
    // group.
    std::vector<u32> subset(u64 number, u64 chunks, size_t most) const {
        u32 block = 0;
        const auto members = [&] { return u32(divideRoundingUp(groups() - block, blocks)); };
        for (; number >= u64(waysToChoose(taken, members())); ++block)
            number -= u64(waysToChoose(taken, members()));
        std::vector<u32> chosen;
        for (u32 member = 0, left = taken; left != 0; ++member) {
            const auto waysWithIt = u64(waysToChoose(left - 1, members() - member - 1));
            if (number >= waysWithIt) {
                number -= waysWithIt;
                continue;
            }
            --left;
            for (u32 chunk = block + member * blocks; chunk < chunks && chosen.size() < most;
                 chunk += groups())
                chosen.push_back(chunk);
        }
        return chosen;
    }
};

}  // namespace slime
