// The scan by slime bits. They are exact, so what is left of the AND is the matches.
#include "scan/slime_patch.cuh"

namespace slime::gpu {
namespace {

__device__ ColumnWords matchingRows(const PatternView& pattern, const u32* bits, RowRange rows,
                                    u32 word) {
    ColumnWords alive;
    for (u32 k = 0; k < kWordsAtOnce; ++k) alive[k] = rows.bitsOf(word + k);
    for (u32 cell = 0; cell < pattern.cellCount && anyIn(alive); ++cell) {
        const ColumnWords under = wordsUnder(bits, CellBits::of(pattern.cells[cell]));
        for (u32 k = 0; k < kWordsAtOnce; ++k)
            alive[k] &= cell < pattern.slimeCount ? under[k] : ~under[k];
    }
    return alive;
}

KERNEL void __launch_bounds__(kBlockThreads)
    scanSlimePatches(Scan given, PatchGrid grid, u32 patches, MatchStore givenStore) {
    __shared__ SlimePatch memory;
    const Scan& scan = keepInShared(given);
    const MatchStore& store = keepInShared(givenStore);
    static_assert(sizeof(memory) + sizeof(scan) + sizeof(store) <= sharedBytesOf("slime-scan"));
    auto recorder = store.recorder(scan);
    for (u32 index = blockIdx.x; index < patches; index += gridDim.x) {
        const Patch patch = grid.at(scan.area, index);
        if (patch.isBeyond(scan.area.outline)) continue;
        const ThreadShare share(grid.chunkColumns(patch));
        fillSlimePatch(scan, grid, patch, share, memory);

        const RowRange rows = RowRange::inside(scan.area.outline, patch, share.column);
        for (u32 word = share.firstTurn * kWordsAtOnce; 32 * word < rows.end;
             word += share.turns * kWordsAtOnce) {
            const ColumnWords alive = matchingRows(
                given.pattern, &memory.bits[word * kPatchColumns + share.column], rows, word);
            for (u32 k = 0; k < kWordsAtOnce; ++k) {
                const Spot spot{patch.corner.world, patch.corner.column + share.column,
                                patch.corner.row + 32 * (word + k)};
                if (alive[k] != 0) recorder.addRows(spot, alive[k], bitCount(alive[k]));
            }
        }
    }
    recorder.finish();
}

}  // namespace

void scanSlimeBits(Gpu& gpu, const Scan& scan, const PatchGrid& grid, const MatchStore& store) {
    gpu.launch<scanSlimePatches>(scan, grid, u32(grid.perWorld() * scan.worlds), store);
}

}  // namespace slime::gpu
