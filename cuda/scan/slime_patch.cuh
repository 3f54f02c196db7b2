// Fills a patch with exact slime bits, of either edition. search/scan/halved_terms.h and
// search/scan/bedrock_table.h have the arithmetic.
#pragma once

#include "scan/patch_bits.cuh"
#include "search/scan/bedrock_table.h"
#include "search/scan/halved_terms.h"

namespace slime::gpu {

using SlimePatch = PatchMemory<HalvedRow>;

// The word that starts at the chunk `north`, whose 32 rows these are.
__device__ inline u32 slimeWord(SlimeRule rule, u64 seed, Position north, const HalvedRow* rows) {
    const u32 term = halvedTermX(seed, north.x);
    const u64 lowestState = stateOfLowestBit(rule, seed, north.x);
    std::array<u32, 2> halves{};
    u32 greatestTrace = 0;
    UNROLL
    for (u32 i = 0; i < 32; ++i) {
        u32 sum = rows[i].low;
        const u32 ofRow = vendor::addAndPick(sum, term, rows[i].angle, rows[i].angleWithCarry);
        const u32 angle = angleOfSum(rule, sum, ofRow, lowestState);
        greatestTrace = std::max(greatestTrace, traceOf(angle));
        vendor::addIfAtLeast(halves[i / 16], 1U << i % 16, markOf(angle), kLeastSlimeMark);
    }
    return greatestTrace < kLeastRedrawnTrace ? halves[0] | halves[1] << 16
                                              : slimeRows(rule, seed, north.x, north.z, 32);
}

__device__ inline void fillSlimePatch(const Scan& scan, const PatchGrid& grid, const Patch& patch,
                                      ThreadShare share, SlimePatch& memory) {
    const SlimeRule rule = scan.pattern.rule;
    const Position corner = scan.cornerAt(patch.corner);
    if (rule.isBedrock()) {
        __syncthreads();
        if (threadIdx.x < grid.chunkColumns(patch))
            fillBedrockColumn({addWrapping(corner.x, i32(threadIdx.x)), corner.z},
                              grid.chunkWords(patch), &memory.bits[threadIdx.x],
                              [table = scan.bedrockTable](u32 group) { return table[group]; });
        return __syncthreads();
    }
    const u64 seed = scan.seeds[patch.corner.world];
    const i32 x = addWrapping(corner.x, i32(share.column));
    memory.fill(
        grid, patch, share,
        [&](u32 row) { return HalvedRow::of(rule, seed, addWrapping(corner.z, i32(row))); },
        [&](u32 row, const HalvedRow* rows) {
            return slimeWord(rule, seed, {x, addWrapping(corner.z, i32(row))}, rows);
        });
}

}  // namespace slime::gpu
