// The row join's last stage. A warp takes as many joins of one column as it has lanes. The lanes
// first stand for those joins, and then share out the tails of all their smallest rows.
#include "census/join_stages.cuh"

namespace slime::gpu {
namespace {

// Nine tails in ten are gone after so many other rows, but hardly any after one.
constexpr u32 kEagerProbes = 2;

struct JoinInput {
    ColumnSets sets;
    const Pairing* pairings;
    u32 pairingCount;
    Band band;
    u32 otherRows;
};

using WarpProbes = RowProbe[kJoinRows - 1][kWarpWidth];

// Returns this lane's jobs.
__device__ u32 joinOneEach(const JoinInput& input, u32 column, u32 firstPairing, WarpProbes& probes,
                           const DeviceList<JoinSurvivor>& survivors) {
    const TailSet* sets = input.sets.sets + column * input.sets.setsPerColumn;
    const bool isJoin = firstPairing + laneId() < input.pairingCount;
    const Pairing pairing = input.pairings[firstPairing + (isJoin ? laneId() : 0)];
    const u32 slots =
        isJoin ? pairing.slots & input.band.slotsIn(input.sets.columns[column], pairing.zClass) : 0;
    const SmallestRow smallest =
        SmallestRow::of(pairing, input.sets.sizes + column * input.sets.setsPerColumn);
    vendor::syncWarp();
    for (u32 other = 0; other < kJoinRows - 1; ++other)
        probes[other][laneId()] = RowProbe(pairing, smallest, other);
    vendor::syncWarp();

    const u32 size = slots == 0 ? 0 : smallest.size;
    const u32 end = inclusiveWarpSum(size);
    const u32 total = vendor::shuffle(end, kWarpWidth - 1);
    for (u32 begin = 0; begin < total; begin += kWarpWidth) {
        const u32 item = std::min(begin + laneId(), total - 1);
        const u32 owner = firstLaneAbove(end, item);
        const u32 tail = sets[vendor::shuffle(smallest.row.set, owner)]
                             .tails[item - vendor::shuffle(end - size, owner)];
        u32 alive = vendor::shuffle(slots, owner);
        for (u32 other = 0; other < kEagerProbes; ++other)
            alive &= probes[other][owner].slotsWith(tail, sets);
        for (u32 other = kEagerProbes; other < input.otherRows && alive != 0; ++other)
            alive &= probes[other][owner].slotsWith(tail, sets);
        if (alive != 0 && begin + laneId() < total)
            survivors.push({firstPairing + owner, column, tail, alive});
    }
    return bitCount(slots);
}

KERNEL void __launch_bounds__(kBlockThreads)
    joinSets(JoinInput input, DeviceList<JoinSurvivor> survivors) {
    __shared__ WarpProbes probes[kBlockWarps];
    static_assert(sizeof(probes) <= sharedBytesOf("row-join"));
    const u32 warp = uniformWarpInBlock();
    const auto partsPerColumn = u32(divideRoundingUp(input.pairingCount, kWarpWidth));
    u32 jobs = 0;
    // Neighbouring pairings share their first row, so a block takes them together.
    for (u32 part = blockIdx.x * kBlockWarps + warp; part < partsPerColumn * input.sets.columnCount;
         part += u32(warpStride())) {
        jobs += joinOneEach(input, part / partsPerColumn, part % partsPerColumn * kWarpWidth,
                            probes[warp], survivors);
    }
    warpAdd(&input.sets.tallies->jobs, jobs);
}

KERNEL void __launch_bounds__(kBlockThreads)
    finishSurvivors(JoinInput givenInput, PatternView pattern,
                    const FilterTables* __restrict__ tables, DeviceList<JoinSurvivor> survivors,
                    SearchTarget givenTarget, DeviceList<Hit> givenHits) {
    const JoinInput& input = keepInShared(givenInput);
    const SearchTarget& target = keepInShared(givenTarget);
    const DeviceList<Hit>& hits = keepInShared(givenHits);
    const u64 count = survivors.size();
    for (u64 i = firstThreadItem(); i < count; i += threadStride()) {
        const JoinSurvivor survivor = survivors.items[i];
        const Pairing pairing = input.pairings[survivor.pairing];
        const u16* sizes = input.sets.sizes + survivor.column * input.sets.setsPerColumn;
        finishTail(pairing, SmallestRow::of(pairing, sizes), survivor.tail, survivor.slots,
                   input.band, input.sets.columns[survivor.column], pattern, *tables, target, hits);
    }
}

}  // namespace

void joinTailSets(const JoinRun& run, const ColumnSets& sets, Span pairings) {
    const JoinBuffers& buffers = run.buffers;
    const JoinInput input{sets, buffers.pairings.data() + pairings.first, u32(pairings.count),
                          run.band, joinedRowsOf(run.block) - 1};
    const DeviceList<JoinSurvivor> survivors = listIn(buffers.survivors, &sets.tallies->survivors);
    run.gpu.launch<joinSets>(input, survivors);
    run.gpu.launch<finishSurvivors>(input, run.pattern, run.filterTables, survivors, run.target,
                                    listIn(buffers.hits, &sets.tallies->hits));
}

}  // namespace slime::gpu
