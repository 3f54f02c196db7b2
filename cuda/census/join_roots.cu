// The row join's first stage: the roots of one row, and the pairs of them that start a whole block.
#include "census/join_stages.cuh"
#include "runtime/warp_queue.cuh"

namespace slime::gpu {
namespace {

constexpr u32 kRootWords = kRootCount / 32;

// Only roots of the same parity can follow each other, so they are listed apart.
struct RowRoots {
    u32* bits;
    u32* byParity;
    u32* counts;

    __device__ u32* withParity(u32 parity) const { return byParity + parity * (kRootCount / 2); }
};

struct Strands {
    Strand* items;
    u8* counts;

    __device__ static u32 indexOf(u32 zClass, u32 number) { return zClass + number * kZClassCount; }
};

__global__ void findRowRoots(i32 x, u32 width, RowRoots roots) {
    for (auto root = u32(firstThreadItem()); root < kRootCount; root += u32(threadStride())) {
        u32 cell = 0;
        while (cell < width && joinRule().isEven(root + leadInRow(x, cell))) ++cell;
        if (cell < width) continue;
        vendor::setBits(&roots.bits[root / 32], 1U << root % 32);
        roots.withParity(root % 2)[vendor::fetchAdd(&roots.counts[root % 2], 1)] = root;
    }
}

__global__ void __launch_bounds__(kBlockThreads) listStrands(Band band, Strands strands) {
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

// A warp takes a first row's root, and its lanes the second row's.
__global__ void __launch_bounds__(kBlockThreads)
    pairRoots(Band band, u32 height, RowRoots roots, Strands strands, DeviceList<Pairing> pairings,
              u32* usesOfRoot) {
    __shared__ u32 bits[kRootWords];
    __shared__ QueueSlots<RootAndStrand> slots[kBlockWarps];
    static_assert(sizeof(bits) + sizeof(slots) <= sharedBytesOf("row-join"));
    copyToShared(bits, roots.bits, kRootWords);
    const auto isRowRoot = [&](u32 root) { return (bits[root / 32] >> root % 32 & 1) != 0; };

    WarpQueue found(slots[warpInBlock()], [&](RootAndStrand item, bool valid) {
        const u64 index = warpFetchAdd(pairings.count, valid ? 1 : 0);
        if (!valid) return;
        const Strand strand = strands.items[item.strand];
        Pairing pairing{item.root, item.strand, strand.slots, {}};
        for (u32 row = 0; row < kJoinRows; ++row) {
            pairing.rows[row] = rootOf(item.root + strand.leads[row]);
            vendor::fetchAdd(&usesOfRoot[pairing.rows[row]], 1);
        }
        pairings.store(index, pairing);
    });
    const u32 evenCount = roots.counts[0];
    for (auto item = u32(firstWarpItem()); item < evenCount + roots.counts[1];
         item += u32(warpStride())) {
        const u32 parity = item < evenCount ? 0 : 1;
        const u32* fellows = roots.withParity(parity);
        const u32 fellowCount = roots.counts[parity];
        const u32 first = fellows[item - parity * evenCount];
        for (u32 begin = 0; begin < fellowCount; begin += kWarpWidth) {
            const bool isFellow = begin + laneId() < fellowCount;
            const u32 second = isFellow ? fellows[begin + laneId()] : first;
            const u32 zClass = band.classWithStep(second - first);
            const bool completes = isFellow && completesBlock(first, second, height, isRowRoot);
            found.addEach(
                completes ? u32((u64{1} << strands.counts[zClass]) - 1) : 0,
                [&](u32 number) { return RootAndStrand{first, Strands::indexOf(zClass, number)}; });
        }
    }
    found.drain();
}

__global__ void askForLists(DeviceList<Pairing> pairings, const u32* usesOfRoot, u32* isAskedFor) {
    const u64 count = pairings.size();
    for (u64 i = firstThreadItem(); i < count; i += threadStride()) {
        const std::array<u32, kJoinRows>& roots = pairings.items[i].rows;
        const u32 best = mostSharedNeighbours(roots, usesOfRoot);
        isAskedFor[roots[best]] = 1;
        isAskedFor[roots[best + 1]] = 1;
    }
}

// Turns each mark into the number of that root's list.
__global__ void numberLists(u32* listOfRoot, u32* rootOfList, u32* count) {
    for (auto root = u32(firstThreadItem()); root < kRootCount; root += u32(threadStride())) {
        const u32 list = listOfRoot[root] == 0 ? kNoList : vendor::fetchAdd(count, 1);
        listOfRoot[root] = list;
        if (list != kNoList) rootOfList[list] = root;
    }
}

__global__ void nameLists(DeviceList<Pairing> pairings, const u32* listOfRoot) {
    const u64 count = pairings.size();
    for (u64 i = firstThreadItem(); i < count; i += threadStride())
        for (u32& row : pairings.items[i].rows) row = listOfRoot[row];
}

}  // namespace

void pairRowRoots(const JoinRun& run, i32 x) {
    JoinBuffers& buffers = run.buffers;
    const Band band = run.band;
    const vendor::Stream& stream = run.gpu.stream;
    RootTallies* tallies = buffers.rootTallies.reserveZeroed(stream, 1);
    const RowRoots roots{buffers.rowRootBits.reserveZeroed(stream, kRootWords),
                         buffers.rowRoots.reserve(kRootCount), tallies->rowRoots};
    const Strands strands{buffers.strands.reserve(u64{band.slots()} * kZClassCount),
                          buffers.strandCounts.reserve(kZClassCount)};
    const DeviceList<Pairing> pairings = listIn(buffers.pairings, &tallies->pairings);
    u32* usesOfRoot = buffers.usesOfRoot.reserveZeroed(stream, kRootCount);
    u32* listOfRoot = buffers.listOfRoot.reserveZeroed(stream, kRootCount);

    run.gpu.launch<findRowRoots>(x, run.block.width, roots);
    if (std::exchange(buffers.bandOfStrands, band) != band)
        run.gpu.launch<listStrands>(band, strands);
    run.gpu.launch<pairRoots>(band, run.block.height, roots, strands, pairings, usesOfRoot);
    run.gpu.launch<askForLists>(pairings, usesOfRoot, listOfRoot);
    run.gpu.launch<numberLists>(listOfRoot, buffers.rootOfList.reserve(kRootCount),
                                &tallies->listedRoots);
    run.gpu.launch<nameLists>(pairings, listOfRoot);
}

}  // namespace slime::gpu
