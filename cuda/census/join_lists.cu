// The row join's second stage: a warp builds one list at a time, in its own part of the pool. Lanes
// stand in turn for tails, for boxes, and for entries. search/census/row_lists.h has the
// arithmetic.
#include "census/join_stages.cuh"
#include "runtime/warp_queue.cuh"

namespace slime::gpu {
namespace {

// A full part stores no more, but goes on counting.
struct PoolPart {
    u32* entries;
    u32 capacity;
    u32 size = 0;

    __device__ void store(u32 index, u32 entry) const {
        if (size + index < capacity) entries[size + index] = entry;
    }
};

// Boxes hold 1 to 256 middles, so the lanes share out their entries and not the boxes.
__device__ void writeBoxes(const Box& box, u32 size, PoolPart& part) {
    const u32 end = inclusiveWarpSum(size);
    const u32 total = vendor::shuffle(end, kWarpWidth - 1);
    const u32 cornerAndWidth = box.corner | box.width << kMiddleBits;
    const u32 startAndReciprocal = (end - size) | box.reciprocal() << 16;
    for (u32 begin = 0; begin < total; begin += kWarpWidth) {
        const u32 index = begin + laneId();
        const u32 owner = firstLaneAbove(end, index);
        const u32 packed = vendor::shuffle(cornerAndWidth, owner);
        const Box owned{packed % kMiddleCount, packed >> kMiddleBits,
                        vendor::shuffle(box.firstStart, owner), vendor::shuffle(box.slack, owner)};
        const u32 start = vendor::shuffle(startAndReciprocal, owner);
        if (index < total) part.store(index, owned.entryAt(index - (start & 0xFFFF), start >> 16));
    }
    part.size += total;
}

struct alignas(16) TailAndHeads {
    u64 heads;
    u32 tail;
};

__device__ void writeList(const RowAngles& row, const FilterTables& tables, u32 arc,
                          QueueSlots<TailAndHeads>& tailSlots, QueueSlots<u32>& cornerSlots,
                          PoolPart& part) {
    WarpQueue corners(cornerSlots, [&](u32 corner, bool valid) {
        Box box{};
        const u32 size = fitBox(row, corner, arc, box);
        if (anyLane(valid && size != 0)) writeBoxes(box, valid ? size : 0, part);
    });
    WarpQueue tails(tailSlots, [&](TailAndHeads item, bool valid) {
        corners.addEach(valid ? item.heads & cornerHeads(row, item.tail) : 0,
                        [&](u32 head) { return middleAt(item.tail, head); });
    });
    // A lane's bare tails have the same low bits, and so the same runs.
    for (u32 starts = Across::runStarts(row, bareTailAt(laneId())); anyLane(starts != 0);
         starts &= starts - 1) {
        const u32 across = lowestBit(starts | 1U << 15) * Across::kStep;
        for (u32 bare = laneId(); bare < kBareTails; bare += kWarpWidth) {
            const u32 tail = bareTailAt(bare) + across;
            const u64 heads = likelyHeads(row, tail, tables);
            tails.add(starts != 0 && heads != 0, {heads, tail});
        }
    }
    tails.drain();
    corners.drain();
}

__global__ void __launch_bounds__(kBlockThreads)
    buildLists(ColumnLists lists, const u32* rootOfList, u32 poolSize,
               const FilterTables* __restrict__ tables, u32 arc) {
    __shared__ QueueSlots<TailAndHeads> tailSlots[kBlockWarps];
    __shared__ QueueSlots<u32> cornerSlots[kBlockWarps];
    const u32 warp = uniformWarpInBlock();
    const u32 partSize = poolSize / u32(warpStride());
    const u32 partBegin = partSize * u32(firstWarpItem());
    PoolPart part{reinterpret_cast<u32*>(lists.pool + partBegin), 4 * partSize};
    for (u32 list = takeTicket(&lists.tallies->listsTaken); list < lists.count();
         list = takeTicket(&lists.tallies->listsTaken)) {
        const i32 x = lists.columns[list / lists.listsPerColumn].north.x;
        const CellAngle mine = CellAngle::of(
            joinRule(), rootOfList[list % lists.listsPerColumn] + leadInRow(x, laneId()));
        RowAngles row;
        for (u32 cell = 0; cell < kRowCells; ++cell) {
            row[cell] = {cell == 0 ? 0 : vendor::shuffle(mine.offset, cell),
                         vendor::shuffle(mine.base, cell)};
        }
        const u32 begin = part.size;
        writeList(row, *tables, arc, tailSlots[warp], cornerSlots[warp], part);
        if (laneId() == 0) lists.lists[list] = {partBegin + begin / 4, part.size - begin};
        const u32 padding = (0 - part.size) % 4;
        if (laneId() < padding) part.store(laneId(), 0);
        part.size += padding;
        if (part.size > part.capacity) {
            lists.tallies->poolOverflowed = 1;
            return;
        }
    }
}

}  // namespace

void buildRowLists(const JoinRun& run, const ColumnLists& lists) {
    const JoinBuffers& buffers = run.buffers;
    // With little memory, fewer warps have parts that are large enough for the longest list.
    run.gpu.launchAtMost<buildLists>(divideRoundingUp(buffers.pool.capacity(), kMiddleCount / 4),
                                     lists, buffers.rootOfList.data(), u32(buffers.pool.capacity()),
                                     run.filterTables, run.target.arc);
}

}  // namespace slime::gpu
