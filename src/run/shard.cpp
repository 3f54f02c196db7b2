#include "run/shard.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "search/census/row_lists.h"
#include "search/solve/root_sieve.h"

namespace slime {
namespace {

// Work goes with the low bits of x, so no plain stride through the units is fair.
u32 scrambled(u32 number) {
    const u64 mixed = (number + u64{1}) * 0x9E3779B97F4A7C15;
    return u32((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 >> 32);
}

// An x class's work grows with the fifth power of its row's roots, of which this counts an eighth.
std::vector<u32> unitsByWork(const PlanOutline& plan) {
    constexpr u32 kSampledWords = RootSieve::kWords / 8;
    std::vector<u32> even(RootSieve::kWords + kSampledWords);
    for (u32 word = 0; word < even.size(); ++word) {
        for (u32 bit = 0; bit < 32; ++bit)
            even[word] |= u32{firstDrawIsEven(RootSieve::rootAt(word, bit))} << bit;
    }
    std::vector<u32> rowRoots(plan.units);
    for (u32 unit = 0; !plan.isRedrawUnit(unit); ++unit) {
        std::vector<u32> alive(kSampledWords, ~0U);
        for (u32 cell = 0; cell < kRowCells; ++cell) {
            const u32 lead = rootOf(leadInRow(addWrapping(plan.firstX, i32(unit)), cell));
            const u32* words = &even[RootSieve::indexOf(lead)];
            for (u32 i = 0; i < kSampledWords; ++i)
                alive[i] &= rotateRight(words[i], RootSieve::rotationOf(lead));
        }
        for (const u32 word : alive) rowRoots[unit] += u32(std::popcount(word));
    }
    std::vector<u32> units(plan.units);
    std::iota(units.begin(), units.end(), 0);
    std::ranges::sort(units, {}, [&](u32 unit) { return std::pair(~rowRoots[unit], unit); });
    return units;
}

}  // namespace

// Each round gives every shard one unit. A census is dealt from its heaviest unit down, to and fro.
std::vector<u32> dealUnits(const PlanOutline& plan, u32 shardCount) {
    std::vector<u32> shards(plan.units);
    if (shardCount == 1) return shards;
    const std::vector<u32> byWork = plan.isCensus ? unitsByWork(plan) : std::vector<u32>();
    for (u32 i = 0; i < plan.units; ++i) {
        const u32 round = i / shardCount;
        const u32 seat = i % shardCount;
        if (plan.isCensus) {
            shards[byWork[i]] = round % 2 == 0 ? seat : shardCount - 1 - seat;
        } else {
            shards[i] = (seat + scrambled(round) % shardCount) % shardCount;
        }
    }
    return shards;
}

// A census does its redraws first, so that a finished x class is whole. The rest are shuffled, so
// that the rate so far predicts the end.
std::vector<u32> unitsOf(const PlanOutline& plan, Shard shard) {
    const std::vector<u32> shards = dealUnits(plan, shard.count);
    std::vector<u32> units;
    for (u32 unit = 0; unit < plan.units; ++unit) {
        if (shards[unit] == shard.index) units.push_back(unit);
    }
    if (plan.isCensus) {
        std::ranges::sort(units, {}, [&](u32 unit) {
            return std::pair(!plan.isRedrawUnit(unit), scrambled(unit));
        });
    }
    return units;
}

}  // namespace slime
