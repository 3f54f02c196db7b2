#include "tasks/crack/cover.h"

#include <cmath>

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

std::vector<u32> Cover::subset(u64 number, u64 chunks, size_t most) const {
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

}  // namespace slime
