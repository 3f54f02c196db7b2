// The row join's second stage: a warp builds one set at a time. Lanes stand in turn for the tails
// that start a run, for those with a likely head, and for the tails of the runs that fit.
// search/census/tail_sets.h has the arithmetic.
#include "census/join_stages.cuh"
#include "runtime/warp_queue.cuh"

namespace slime::gpu {
namespace {

struct alignas(16) TailAndHeads {
    u64 heads;
    u32 tail;
};

struct SetMemory {
    TailSet::Orders orders;
    QueueSlots<TailAndHeads> likely;
    QueueSlots<u16> fitting;
};

// Returns its size.
__device__ u32 writeSet(const RowAngles& row, const FilterTables& tables, u32 arc,
                        SetMemory& memory, TailSet& set) {
    u32 size = 0;
    WarpQueue fitting(memory.fitting, [&](u16 tail, bool valid) {
        if (valid) {
            set.tails[size + laneId()] = tail;
            TailSet::mark(memory.orders, tail,
                          [](u32& word, u32 bits) { vendor::setBits(&word, bits); });
        }
        size += bitCount(vendor::ballot(valid));
    });
    WarpQueue likely(memory.likely, [&](TailAndHeads item, bool valid) {
        u64 heads = valid ? item.heads & cornerHeads(row, item.tail) : 0;
        while (heads != 0 && !rowFits(row, middleAt(item.tail, lowestBit(heads)), arc))
            heads &= heads - 1;
        fitting.addEach(heads == 0 ? 0 : (1U << Across::runLength(row, item.tail)) - 1,
                        [&](u32 step) { return u16(item.tail + step * Across::kStep); });
    });
    // A lane's bare tails have the same low bits, and so the same runs.
    for (u32 starts = Across::runStarts(row, bareTailAt(laneId())); anyLane(starts != 0);
         starts &= starts - 1) {
        const u32 across = lowestBit(starts | 1U << 15) * Across::kStep;
        for (u32 bare = 0; bare < kBareTails; bare += kWarpWidth) {
            const u32 tail = bareTailAt(laneId()) + across + bare * Across::kStep;
            const u64 heads = likelyHeads(row, tail, tables);
            likely.add(starts != 0 && heads != 0, {heads, tail});
        }
    }
    likely.drain();
    fitting.drain();
    vendor::syncWarp();
    // No join reads an empty set.
    for (u32 word = laneId(); size != 0 && word < memory.orders.size(); word += kWarpWidth)
        set.orders[word] = std::exchange(memory.orders[word], 0);
    vendor::syncWarp();
    return size;
}

KERNEL void __launch_bounds__(kBlockThreads)
    buildSets(ColumnSets sets, u32 width, const u32* rootOfSet,
              const FilterTables* __restrict__ tables, u32 arc) {
    __shared__ SetMemory blockMemory[kBlockWarps];
    static_assert(sizeof(blockMemory) <= sharedBytesOf("row-join"));
    SetMemory& memory = blockMemory[uniformWarpInBlock()];
    for (u32 word = laneId(); word < memory.orders.size(); word += kWarpWidth)
        memory.orders[word] = 0;
    for (u32 set = takeTicket(&sets.tallies->setsTaken); set < sets.count();
         set = takeTicket(&sets.tallies->setsTaken)) {
        const BlockRow cells{sets.columns[set / sets.setsPerColumn].north.x, width};
        const CellAngle mine = cells.angle(rootOfSet[set % sets.setsPerColumn], laneId());
        RowAngles row;
        for (u32 cell = 0; cell < kRowCells; ++cell) {
            row[cell] = {cell == 0 ? 0 : vendor::shuffle(mine.offset, cell),
                         vendor::shuffle(mine.base, cell)};
        }
        const u32 size = writeSet(row, *tables, arc, memory, sets.sets[set]);
        if (laneId() == 0) sets.sizes[set] = u16(size);
    }
}

}  // namespace

void buildTailSets(const JoinRun& run, const ColumnSets& sets) {
    run.gpu.launchAtMost<buildSets>(sets.count(), sets, run.block.width,
                                    run.buffers.rootOfSet.data(), run.filterTables, run.target.arc);
}

}  // namespace slime::gpu
