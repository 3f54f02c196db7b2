// The row join's first stage: the roots of one row, and the pairs of them that start a whole block.
#include "census/join_stages.cuh"
#include "runtime/warp_queue.cuh"

namespace slime::gpu {
namespace {

constexpr u32 kRootWords = kRootCount / 32;
constexpr u32 kSecondsAtOnce = 32;

// Only roots of the same parity can follow each other, so they are listed apart.
struct RowRoots {
    u32* bits;
    u32* byParity;
    u32* counts;
    u32* boxes;

    __device__ u32* withParity(u32 parity) const { return byParity + parity * (kRootCount / 2); }
};

struct Strands {
    Strand* items;
    u8* counts;

    __device__ static u32 indexOf(u32 zClass, u32 number) { return zClass + number * kZClassCount; }
};

KERNEL void findRowRoots(BlockRow row, RowRoots roots) {
    for (auto root = u32(firstThreadItem()); root < kRootCount; root += u32(threadStride())) {
        u32 cell = 0;
        while (cell < row.width && joinRule().isEven(root + row.lead(cell))) ++cell;
        if (cell < row.width) continue;
        roots.boxes[root] = boxOfRoot(root, row);
        vendor::setBits(&roots.bits[root / 32], 1U << root % 32);
        roots.withParity(root % 2)[vendor::fetchAdd(&roots.counts[root % 2], 1)] = root;
    }
}

KERNEL void __launch_bounds__(kBlockThreads) listStrands(Band band, Strands strands) {
    for (auto zClass = u32(firstThreadItem()); zClass < kZClassCount;
         zClass += u32(threadStride())) {
        u8 count = 0;
        forEachStrand(band, zClass, [&](Strand strand) {
            strands.items[Strands::indexOf(zClass, count++)] = strand;
        });
        strands.counts[zClass] = count;
    }
}

struct RootAndStrand {
    u32 root;
    u32 strand;
};

// A bit for each of this lane's second roots that the next two rows allow, which few do.
template <class IsRowRoot>
__device__ u32 likelySeconds(u32 first, const u32* seconds, IsRowRoot isRowRoot) {
    static_assert(kFewestJoinRows >= 4);
    u32 likely = 0;
    UNROLL
    for (u32 k = 0; k < kSecondsAtOnce; ++k)
        likely |= u32{isRowRoot(rootOfRow(first, seconds[k * kWarpWidth], 2))} << k;
    for (u32 left = likely; left != 0; left &= left - 1) {
        const u32 k = lowestBit(left);
        if (!isRowRoot(rootOfRow(first, seconds[k * kWarpWidth], 3))) likely ^= 1U << k;
    }
    return likely;
}

// A warp takes a first row's root, and its lanes the second row's. Each box that is used is marked
// with one of its roots, plus one.
KERNEL void __launch_bounds__(kBlockThreads)
    pairRoots(Band band, BlockSize block, RowRoots roots, Strands strands,
              DeviceList<Pairing> pairings, u32* marks) {
    __shared__ u32 bits[kRootWords];
    __shared__ QueueSlots<RootAndStrand> slots[kBlockWarps];
    static_assert(sizeof(bits) + sizeof(slots) <= sharedBytesOf("row-join"));
    copyToShared(bits, roots.bits, kRootWords);
    const auto isRowRoot = [&](u32 root) { return (bits[root / 32] >> root % 32 & 1) != 0; };

    WarpQueue found(slots[warpInBlock()], [&](RootAndStrand item, bool valid) {
        const u64 index = warpFetchAdd(pairings.count, valid ? 1 : 0);
        if (!valid) return;
        const auto markedBox = [&](u32 root) {
            // Stores to the same few words would queue up.
            if (marks[roots.boxes[root]] == 0) marks[roots.boxes[root]] = root + 1;
            return roots.boxes[root];
        };
        pairings.store(
            index, Pairing::of(item.root, item.strand % kZClassCount, strands.items[item.strand],
                               joinedRowsOf(block), markedBox));
    });
    for (u32 parity = 0; parity < 2; ++parity) {
        const u32* fellows = roots.withParity(parity);
        const u32 count = roots.counts[parity];
        // All warps take the same second roots at one time, since few fit beside the shared memory.
        constexpr u32 kRun = kSecondsAtOnce * kWarpWidth;
        const u32 items = count * u32(divideRoundingUp(count, kRun));
        for (auto item = u32(firstWarpItem()); item < items; item += u32(warpStride())) {
            const u32 first = fellows[item % count];
            const u32 begin = item / count * kRun + laneId();
            // The list has room past its end.
            for (u32 likely = likelySeconds(first, fellows + begin, isRowRoot);
                 anyLane(likely != 0); likely &= likely - 1) {
                const u32 index = begin + lowestBit(likely | 1U << 31) * kWarpWidth;
                const bool isFellow = likely != 0 && index < count;
                const u32 second = isFellow ? fellows[index] : first;
                const u32 zClass = band.classWithStep(second - first);
                const bool completes =
                    isFellow && completesBlock(first, second, block.height, isRowRoot);
                found.addEach(completes ? u32((u64{1} << strands.counts[zClass]) - 1) : 0,
                              [&](u32 number) {
                                  return RootAndStrand{first, Strands::indexOf(zClass, number)};
                              });
            }
        }
    }
    found.drain();
}

// Turns each mark into the number of that box's set.
KERNEL void numberSets(u32* setOfBox, u32* rootOfSet, u32* count) {
    for (auto box = u32(firstThreadItem()); box < kRootCount; box += u32(threadStride())) {
        if (setOfBox[box] == 0) continue;
        const u32 set = vendor::fetchAdd(count, 1);
        rootOfSet[set] = std::exchange(setOfBox[box], set) - 1;
    }
}

KERNEL void nameSets(DeviceList<Pairing> pairings, const u32* setOfBox) {
    const u64 count = pairings.size();
    for (u64 i = firstThreadItem(); i < count; i += threadStride()) {
        Pairing pairing = pairings.items[i];
        for (Pairing::Row& row : pairing.rows) row = {row.lead(), setOfBox[row.set()]};
        pairings.items[i] = pairing;
    }
}

}  // namespace

void pairRowRoots(const JoinRun& run, i32 x) {
    JoinBuffers& buffers = run.buffers;
    const Band band = run.band;
    const vendor::Stream& stream = run.gpu.stream;
    RootTallies* tallies = buffers.rootTallies.reserveZeroed(stream, 1);
    const RowRoots roots{buffers.rowRootBits.reserveZeroed(stream, kRootWords),
                         buffers.rowRoots.reserve(kRootCount), tallies->rowRoots,
                         buffers.boxOfRoot.reserve(kRootCount)};
    const Strands strands{buffers.strands.reserve(u64{band.slots()} * kZClassCount),
                          buffers.strandCounts.reserve(kZClassCount)};
    const DeviceList<Pairing> pairings = listIn(buffers.pairings, &tallies->pairings);
    u32* setOfBox = buffers.setOfBox.reserveZeroed(stream, kRootCount);

    run.gpu.launch<findRowRoots>(BlockRow{x, run.block.width}, roots);
    if (std::exchange(buffers.bandOfStrands, band) != band)
        run.gpu.launch<listStrands>(band, strands);
    run.gpu.launch<pairRoots>(band, run.block, roots, strands, pairings, setOfBox);
    run.gpu.launch<numberSets>(setOfBox, buffers.rootOfSet.reserve(kRootCount), &tallies->sets);
    run.gpu.launch<nameSets>(pairings, setOfBox);
}

}  // namespace slime::gpu
