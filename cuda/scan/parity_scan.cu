// The scan by parity bits. Lanes stand in turn for columns of a patch, for survivors, for one
// survivor's copies, and for the copies that pass. search/scan/copies.h has the arithmetic.
#include "runtime/warp_queue.cuh"
#include "scan/patch_bits.cuh"

namespace slime::gpu {
namespace {

struct CopyMemory {
    QueueSlots<Spot> survivors;
    QueueSlots<Spot> passed;
    CopyFilter::Parts x[kCopiesAtOnce];
};

struct ParityMemory {
    PatchMemory<OddBits::Term> patch;
    CopyMemory warps[kBlockWarps];
    CellBits cells[kMostParityCells];
    Cell filterCells[CopyFilter::kCells];
};

// A lane has one row of the survivor's copies, and a bit for each even one in it.
template <class Queue>
__device__ void filterCopies(const Scan& scan, SlimeRule rule, const Cell* cells,
                             const CopyFilter& filter, Survivor survivor, CopyMemory& memory,
                             Queue& passed) {
    for (u32 firstX = 0; firstX < scan.area.copiesX; firstX += kCopiesAtOnce) {
        for (u32 copyZ = laneId(); copyZ - laneId() < scan.area.copiesZ; copyZ += kWarpWidth) {
            const Spot spot = survivor.copy(firstX + laneId(), copyZ);
            const Position at = scan.area.outline.at(spot.column, spot.row);
            CopyFilter::Parts x;
            CopyFilter::Parts z;
            for (u32 k = 0; k < CopyFilter::kCells; ++k) {
                x.of[k] = CopyFilter::partOfX(addWrapping(at.x, cells[k].dx));
                z.of[k] = CopyFilter::partOfZ(addWrapping(at.z, cells[k].dz)) + filter.offsets[k];
            }
            vendor::syncWarp();
            if (laneId() < kCopiesAtOnce) memory.x[laneId()] = x;
            vendor::syncWarp();

            const u32 firstEven = survivor.firstEvenX(copyZ);
            u32 passing = 0;
            for (u32 i = 0; i < kCopiesAtOnce / 2; ++i) {
                x = memory.x[firstEven + 2 * i];
                u32 furthest = 0;
                for (u32 k = 0; k < CopyFilter::kCells; ++k)
                    furthest = std::max(furthest, filter.angleOf(rule, k, x.of[k], z.of[k]));
                if (furthest <= kSlimeArc) passing |= 1U << i;
            }
            passed.addEach(copyZ < scan.area.copiesZ ? passing : 0,
                           [&](u32 i) { return survivor.copy(firstX + firstEven + 2 * i, copyZ); });
        }
    }
}

// Each lane makes its own survivor's filter, and then the warp takes them one by one.
template <class Queue>
__device__ void filterSurvivors(const Scan& scan, SlimeRule rule, const Cell* cells, Spot mine,
                                bool valid, CopyMemory& memory, Queue& passed) {
    const CopyFilter own = CopyFilter::of(scan, mine);
    const u32 count = bitCount(vendor::ballot(valid));
    for (u32 lane = 0; lane < count; ++lane) {
        CopyFilter filter;
        for (u32 k = 0; k < CopyFilter::kCells; ++k) {
            filter.offsets[k] = vendor::shuffle(own.offsets[k], lane);
            filter.bases[k] = vendor::shuffle(own.bases[k], lane);
        }
        const Spot even{vendor::shuffle(mine.world, lane), vendor::shuffle(mine.column, lane),
                        vendor::shuffle(mine.row, lane)};
        filterCopies(scan, rule, cells, filter, Survivor(even), memory, passed);
    }
}

template <class Queue>
__device__ void findSurvivors(const Patch& patch, ThreadShare share, u32 cellCount, bool wantsOdd,
                              const ParityMemory& memory, Queue& survivors) {
    const RowRange rows{0, share.column < patch.columns ? patch.rows : 0};
    for (u32 word = share.firstTurn * kWordsAtOnce; 32 * word < patch.rows;
         word += share.turns * kWordsAtOnce) {
        ColumnWords even;
        ColumnWords odd;
        for (u32 k = 0; k < kWordsAtOnce; ++k) {
            even[k] = rows.bitsOf(word + k);
            odd[k] = wantsOdd ? even[k] : 0;
        }
#pragma unroll 4
        for (u32 cell = 0; cell < cellCount; ++cell) {
            const ColumnWords under = wordsUnder(
                &memory.patch.bits[word * kPatchColumns + share.column], memory.cells[cell]);
            for (u32 k = 0; k < kWordsAtOnce; ++k) {
                even[k] &= ~under[k];
                odd[k] &= under[k];
            }
        }
        if (!anyLane(anyIn(even) || anyIn(odd))) continue;
        NO_UNROLL
        for (u32 k = 0; k < kWordsAtOnce; ++k) {
            const u32 oddBits = elementAt(odd, k);
            survivors.addEach(elementAt(even, k) | oddBits, [&](u32 bit) {
                const Spot spot{patch.corner.world, patch.corner.column + share.column,
                                patch.corner.row + 32 * (word + k) + bit};
                return Survivor::of(spot, (oddBits >> bit & 1) != 0);
            });
        }
    }
}

__device__ void fillOddPatch(const Scan& scan, const PatchGrid& grid, const Patch& patch,
                             ThreadShare share, PatchMemory<OddBits::Term>& memory) {
    const Position corner = scan.cornerAt(patch.corner);
    const u64 seed = scan.seeds[patch.corner.world];
    const OddBits::Term x = OddBits::termOf(termX(addWrapping(corner.x, i32(share.column))));
    memory.fill(
        grid, patch, share,
        [&](u32 row) { return OddBits::termOf(seed + termZ(addWrapping(corner.z, i32(row)))); },
        [&](u32 /*row*/, const OddBits::Term* z) {
            return OddBits::word(scan.pattern.rule, x, z);
        });
}

KERNEL void __launch_bounds__(kBlockThreads)
    scanParityPatches(Scan given, PatchGrid givenGrid, u32 patches, MatchStore givenStore) {
    __shared__ ParityMemory memory;
    const u32 cellCount = std::min(given.pattern.slimeCount, u32{kMostParityCells});
    if (threadIdx.x < cellCount)
        memory.cells[threadIdx.x] = CellBits::of(given.pattern.cells[threadIdx.x]);
    if (threadIdx.x < CopyFilter::kCells)
        memory.filterCells[threadIdx.x] =
            given.pattern.cells[CopyFilter::cellNumber(given.pattern, threadIdx.x)];
    const Scan& scan = keepInShared(given);
    const PatchGrid& grid = keepInShared(givenGrid);
    const MatchStore& store = keepInShared(givenStore);
    static_assert(sizeof(memory) + sizeof(scan) + sizeof(grid) + sizeof(store) <=
                  sharedBytesOf("parity-scan"));

    CopyMemory& own = memory.warps[warpInBlock()];
    auto recorder = store.recorder(scan);
    WarpQueue passed(own.passed, [&](Spot spot, bool valid) {
        if (valid && scan.matchesByFirstDraws(spot)) recorder.add(spot);
    });
    WarpQueue survivors(own.survivors, [&](Spot even, bool valid) {
        if (scan.area.copies() >= kFewestFilteredCopies)
            filterSurvivors(scan, given.pattern.rule, memory.filterCells, even, valid, own, passed);
        else if (valid)
            Survivor(even).testEachCopy(scan, recorder);
    });
    for (u32 index = blockIdx.x; index < patches; index += gridDim.x) {
        const Patch patch = grid.at(scan.area, index);
        const ThreadShare share(grid.chunkColumns(patch));
        fillOddPatch(scan, grid, patch, share, memory.patch);
        findSurvivors(patch, share, cellCount, scan.area.copies() > 1, memory, survivors);
    }
    survivors.drain();
    passed.drain();
    recorder.finish();
}

}  // namespace

void scanParityBits(Gpu& gpu, const Scan& scan, const PatchGrid& grid, const MatchStore& store) {
    gpu.launch<scanParityPatches>(scan, grid, u32(grid.perWorld() * scan.worlds), store);
}

}  // namespace slime::gpu
