#include "tasks/crack/cover.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace slime {
namespace {

double waysToChoose(u32 taken, u32 from) {
    double ways = 1;
    for (u32 i = 1; i <= taken; ++i) ways = ways * (from + 1 - i) / i;
    return ways;
}

}  // namespace

double Cover::subsetCount() const {
    const u32 longerBlocks = groups() % blocks;
    return longerBlocks * waysToChoose(taken, groups() / blocks + 1) +
           (blocks - longerBlocks) * waysToChoose(taken, groups() / blocks);
}

double Cover::meanOver(u64 chunks, const std::function<double(u64 subsetSize)>& valueOf) const {
    const double longShare = double(chunks % groups()) / groups();
    double mean = 0;
    for (u32 longer = 0; longer <= taken; ++longer) {
        mean += waysToChoose(longer, taken) * std::pow(longShare, longer) *
                std::pow(1 - longShare, taken - longer) *
                valueOf(chunks / groups() * taken + longer);
    }
    return mean;
}

bool Cover::forEachSubset(u64 chunks, size_t most,
                          const std::function<bool(std::span<const u32>)>& visit) const {
    std::vector<u32> subset;
    for (u32 block = 0; block < blocks; ++block) {
        std::vector<u8> isTaken(divideRoundingUp(groups() - block, blocks));
        std::fill_n(isTaken.begin(), taken, 1);
        do {
            subset.clear();
            for (u32 member = 0; member < isTaken.size(); ++member) {
                if (isTaken[member] == 0) continue;
                for (u32 chunk = block + member * blocks; chunk < chunks && subset.size() < most;
                     chunk += groups()) {
                    subset.push_back(chunk);
                }
            }
            if (!visit(subset)) return false;
        } while (std::ranges::prev_permutation(isTaken).found);
    }
    return true;
}

}  // namespace slime
