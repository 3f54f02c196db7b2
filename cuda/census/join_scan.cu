// The row join's last stage. A warp takes as many joins of one column as it has lanes. The lanes
// first stand for those joins, and then share out the tails of all their smallest rows.
#include "census/join_stages.cuh"

namespace slime::gpu {
namespace {

// Hardly a tail is left after so many other rows, but many after one.
constexpr u32 kEagerProbes = 2;
// A lane takes so many tails, so that the loads of one hide the wait for another's.
constexpr u32 kTailsAtOnce = 2;

struct JoinInput {
    ColumnSets sets;
    const Pairing* pairings;
    u32 pairingCount;
    Band band;
    u32 rows;
};

// A warp's joins that have any tail. The tails are numbered on from one join to the next.
struct WarpJoins {
    struct alignas(8) Tails {
        // With a tail's number, this gives its place among the u16 of all sets.
        u32 offset;
        u32 slots;
    };

    u32 pairings[kWarpWidth];
    Tails tails[kWarpWidth];
    RowProbe probes[kJoinRows - 1][kWarpWidth];
};

// Each lane brings a pairing, and the slots that it has in the column. Returns the number of the
// tail after its last.
__device__ u32 listJoins(const JoinInput& input, u32 column, u32 number, u32 slots,
                         WarpJoins& joins) {
    const u32 firstSet = column * input.sets.setsPerColumn;
    const Pairing& pairing = input.pairings[number];
    const RowsBySize rows(Pairing(pairing), input.sets.sizes + firstSet, input.rows);
    const u32 size = slots == 0 ? 0 : rows.smallestSize();
    const u32 end = inclusiveWarpSum(size);
    const u32 place = rankIn(vendor::ballot(size != 0));
    vendor::syncWarp();
    if (size != 0) {
        const u32 set = firstSet + pairing.rows[rows.numberAt(0)].set();
        joins.pairings[place] = number;
        joins.tails[place] = {
            u32(set * sizeof(TailSet) + offsetof(TailSet, tails)) / 2 - (end - size), slots};
        for (u32 rank = 1; rank < kJoinRows; ++rank)
            joins.probes[rank - 1][place] =
                RowProbe(pairing, firstSet, rows.numberAt(rank), rows.numberAt(0));
    }
    vendor::syncWarp();
    return end;
}

// Tells which join each tail belongs to, for one run of as many tails as lanes after another.
class JoinFinder {
public:
    __device__ explicit JoinFinder(u32 end)
        : total_(vendor::shuffle(end, kWarpWidth - 1)),
          nextStart_(end == 0 || end == total_ ? kNoStart : end) {}

    __device__ u32 total() const { return total_; }

    // Past the end, it gives the last join.
    __device__ u32 joinInRun(u32 begin) {
        const u32 lane = nextStart_ - begin;
        const LaneMask starts = vendor::orOfLanes(lane < kWarpWidth ? LaneMask{1} << lane : 0);
        return std::exchange(passed_, passed_ + bitCount(starts)) +
               bitCount(starts << (kWarpWidth - 1 - laneId()));
    }

private:
    static constexpr u32 kNoStart = 1U << 30;

    u32 total_;
    u32 nextStart_;
    u32 passed_ = 0;
};

struct ProbedTail {
    u32 join;
    u32 tail;
    u32 slots;
};

// Leaves each the slots that the other rows have too.
__device__ bool anySurvives(const JoinInput& input, const WarpJoins& joins,
                            std::array<ProbedTail, kTailsAtOnce>& items) {
    const auto probe = [&](ProbedTail& item, u32 other) {
        item.slots &= joins.probes[other][item.join].slotsWith(item.tail, input.sets.sets);
    };
    u32 any = 0;
    for (ProbedTail& item : items) {
        for (u32 other = 0; other < kEagerProbes; ++other) probe(item, other);
        any |= item.slots;
    }
#pragma unroll 1
    for (u32 other = kEagerProbes; other + 1 < input.rows && any != 0; ++other) {
        any = 0;
        for (ProbedTail& item : items) {
            if (item.slots != 0) probe(item, other);
            any |= item.slots;
        }
    }
    return any != 0;
}

__device__ void probeTails(const JoinInput& input, u32 column, const WarpJoins& joins,
                           JoinFinder finder, const DeviceList<JoinSurvivor>& survivors) {
    const TailSet* sets = input.sets.sets;
    for (u32 begin = 0; begin < finder.total();) {
        std::array<ProbedTail, kTailsAtOnce> items;
        for (ProbedTail& item : items) {
            const u32 join = finder.joinInRun(begin);
            const auto [offset, slots] = joins.tails[join];
            const u32 number = std::min(begin + laneId(), finder.total() - 1);
            item = {join, reinterpret_cast<const u16*>(sets)[offset + number],
                    begin + laneId() < finder.total() ? slots : 0};
            begin += kWarpWidth;
        }
        if (!anySurvives(input, joins, items)) continue;
        for (const ProbedTail& item : items)
            if (item.slots != 0)
                survivors.push({joins.pairings[item.join], column, item.tail, item.slots});
    }
}

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(6, "row-join"))
    joinSets(JoinInput input, DeviceList<JoinSurvivor> survivors) {
    __shared__ WarpJoins blockJoins[kBlockWarps];
    static_assert(sizeof(blockJoins) <= sharedBytesOf("row-join"));
    const u32 warp = uniformWarpInBlock();
    const auto partsPerColumn = u32(divideRoundingUp(input.pairingCount, kWarpWidth));
    u32 jobs = 0;
    // Tickets keep all warps in one column, whose sets fit the cache. Each is drawn a part ahead.
    for (u32 part = blockIdx.x * kBlockWarps + warp;
         part < partsPerColumn * input.sets.columnCount;) {
        const u32 ticket = laneId() == 0 ? vendor::fetchAdd(&input.sets.tallies->partsTaken, 1) : 0;
        const u32 column = part / partsPerColumn;
        const u32 wanted = part % partsPerColumn * kWarpWidth + laneId();
        const u32 number = std::min(wanted, input.pairingCount - 1);
        const Pairing& pairing = input.pairings[number];
        const u32 inColumn = input.band.slotsIn(input.sets.columns[column], pairing.zClass);
        const u32 slots = number == wanted ? pairing.slots & inColumn : 0;
        jobs += bitCount(slots);
        WarpJoins& joins = blockJoins[warp];
        const JoinFinder finder(listJoins(input, column, number, slots, joins));
        probeTails(input, column, joins, finder, survivors);
        part = u32(warpStride()) + vendor::shuffle(ticket, 0);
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
        const Pairing& pairing = input.pairings[survivor.pairing];
        const u16* sizes = input.sets.sizes + survivor.column * input.sets.setsPerColumn;
        finishTail(pairing, RowsBySize(pairing, sizes, input.rows).numberAt(0), survivor.tail,
                   survivor.slots, input.band, input.sets.columns[survivor.column], pattern,
                   *tables, target, hits);
    }
}

}  // namespace

void joinTailSets(const JoinRun& run, const ColumnSets& sets, Span pairings) {
    const JoinBuffers& buffers = run.buffers;
    const JoinInput input{sets, buffers.pairings.data() + pairings.first, u32(pairings.count),
                          run.band, joinedRowsOf(run.block)};
    const DeviceList<JoinSurvivor> survivors = listIn(buffers.survivors, &sets.tallies->survivors);
    run.gpu.launch<joinSets>(input, survivors);
    run.gpu.launch<finishSurvivors>(input, run.pattern, run.filterTables, survivors, run.target,
                                    listIn(buffers.hits, &sets.tallies->hits));
}

}  // namespace slime::gpu
