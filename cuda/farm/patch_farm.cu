// The search for sites by slime bits. A thread bounds eight squares, one below the other, and the
// warp then scores the sites of those that pass.
#include "farm/farm_stages.cuh"
#include "scan/slime_patch.cuh"

namespace slime::gpu {
namespace {

constexpr u32 kSquaresInWord = 32 / kSquareSide;
constexpr u32 kSquaresAcross = kPatchColumns / kSquareSide;

// A bit for each of the squares that start in this word of bits.
__device__ u32 passingSquares(const ScoreTables& tables, u32 least, const u32* bits) {
    std::array<u32, kSquaresInWord> counts{};
    const u32 flip = tables.flip;
    for (u32 i = 0; i < tables.square.count; ++i) {
        const MaskWord mask = tables.square.words[i];
        const u32* words = bits + mask.word * kPatchColumns + mask.column;
        const u32 low = words[0];
        const u32 high = words[kPatchColumns];
        for (u32 k = 0; k < kSquaresInWord; ++k)
            counts[k] +=
                bitCount((vendor::funnelShift(low, high, k * kSquareSide) ^ flip) & mask.bits);
    }
    u32 passing = 0;
    for (u32 k = 0; k < kSquaresInWord; ++k) passing |= u32{counts[k] >= least} << k;
    return passing;
}

// Each 16 lanes take one square at a time.
__device__ void offerSquares(const Farm& farm, const Patch& patch, const u32* bits, u32 item,
                             u32 passing, const SiteStore& store) {
    for (LaneMask lanes = vendor::ballot(passing != 0); lanes != 0; lanes &= lanes - 1) {
        const u32 owner = item - laneId() + lowestBit(lanes);
        u32 squares = vendor::shuffle(passing, lowestBit(lanes));
        for (u32 skipped = 0; skipped < laneId() / kSquareSites; ++skipped) squares &= squares - 1;
        while (squares != 0) {
            farm.offerInPatch(patch, bits, owner % kSquaresAcross * kSquareSide,
                              owner / kSquaresAcross * 32 + lowestBit(squares) * kSquareSide,
                              laneId() % kSquareSites, store);
            for (u32 taken = 0; taken < kWarpWidth / kSquareSites; ++taken) squares &= squares - 1;
        }
    }
}

KERNEL void __launch_bounds__(kBlockThreads)
    searchFarmPatches(Farm given, PatchGrid givenGrid, u32 patches, SiteStore givenStore) {
    __shared__ SlimePatch memory;
    const Farm& farm = keepInShared(given);
    const PatchGrid& grid = keepInShared(givenGrid);
    const SiteStore& store = keepInShared(givenStore);
    static_assert(sizeof(memory) + sizeof(farm) + sizeof(grid) + sizeof(store) <=
                  sharedBytesOf("patch-farm"));
    for (u32 index = blockIdx.x; index < patches; index += gridDim.x) {
        const Patch patch = grid.at(farm.scan.area, index);
        if (patch.isBeyond(farm.scan.area.outline)) continue;
        if (vendor::anyInBlock(threadIdx.x == 0 && store.overBudget())) return;
        fillSlimePatch(farm.scan, grid, patch, ThreadShare(grid.chunkColumns(patch)), memory);
        for (u32 item = threadIdx.x; item / kSquaresAcross * 32 < patch.rows;
             item += kBlockThreads) {
            const u32 column = item % kSquaresAcross * kSquareSide;
            const u32* bits = &memory.bits[item / kSquaresAcross * kPatchColumns + column];
            const u32 passing = column < patch.columns
                                    ? passingSquares(*given.tables, given.leastInSquare, bits)
                                    : 0;
            offerSquares(farm, patch, memory.bits, item, passing, store);
        }
    }
}

}  // namespace

void searchPatches(Gpu& gpu, const Farm& farm, const PatchGrid& grid, const SiteStore& store) {
    gpu.launch<searchFarmPatches>(farm, grid, u32(grid.perWorld() * farm.scan.worlds), store);
}

}  // namespace slime::gpu
