// The row join's third stage: gives the rows of each pairing their roles at each x, and sorts the
// joins by the list that they hold. They are counted, scanned and scattered.
#include "census/join_stages.cuh"

namespace slime::gpu {
namespace {

// The roles, and the join's place among those that hold the same list.
struct Choice {
    static constexpr u32 kNone = ~0U;
    static constexpr u32 kRankShift = 7;

    __device__ static u32 of(Roles roles, u32 rank) {
        return rank << kRankShift | roles.third << 4 | u32{roles.streamed > roles.held} << 3 |
               roles.held;
    }
    __device__ static Roles rolesIn(u32 choice) {
        const u32 held = choice % 8;
        return {held, (choice & 8) != 0 ? held + 1 : held - 1, choice / 16 % 8};
    }
    __device__ static u32 rankIn(u32 choice) { return choice >> kRankShift; }
};
static_assert(kJoinRows * kZClassCount * kMaxSlots < Choice::kNone >> Choice::kRankShift);

// With a choice for each at each column.
struct Pairings {
    const Pairing* items;
    u32 count;
    u32* choices;
};

__global__ void countJoins(ColumnLists lists, Band band, Pairings pairings, u64* counts) {
    if (lists.tallies->poolOverflowed != 0) return;
    u32 jobs = 0;
    for (auto i = u32(firstThreadItem()); i < lists.columnCount * pairings.count;
         i += u32(threadStride())) {
        const u32 column = i / pairings.count;
        const Pairing pairing = pairings.items[i % pairings.count];
        const u32 slots =
            pairing.slots & band.slotsIn(lists.columns[column], pairing.strand % kZClassCount);
        jobs += bitCount(slots);

        const u32 firstList = column * lists.listsPerColumn;
        std::array<u32, kJoinRows> lengths;
        bool mayMatch = slots != 0;
        for (u32 row = 0; row < kJoinRows; ++row) {
            const u32 list = pairing.rows[row];
            lengths[row] =
                list == kNoList ? kUnknownLength : lists.lists[firstList + list].entryCount;
            mayMatch &= lengths[row] != 0;
        }
        const Roles roles = chooseRoles(lengths);
        u64* count = &counts[firstList + elementAt(pairing.rows, roles.held)];
        pairings.choices[i] =
            mayMatch ? Choice::of(roles, u32(vendor::fetchAdd(count, 1))) : Choice::kNone;
    }
    warpAdd(&lists.tallies->jobs, jobs);
}

__global__ void writeJoins(ColumnLists lists, Band band, Pairings pairings, const Strand* strands,
                           const u64* starts, PlannedJoin* joins) {
    if (lists.tallies->poolOverflowed != 0) return;
    for (auto i = u32(firstThreadItem()); i < lists.columnCount * pairings.count;
         i += u32(threadStride())) {
        const u32 choice = pairings.choices[i];
        if (choice == Choice::kNone) continue;
        const u32 column = i / pairings.count;
        const Pairing pairing = pairings.items[i % pairings.count];
        const u32 zClass = pairing.strand % kZClassCount;
        const u32 slots = pairing.slots & band.slotsIn(lists.columns[column], zClass);
        const Roles roles = Choice::rolesIn(choice);
        const u32 firstList = column * lists.listsPerColumn;
        joins[starts[firstList + elementAt(pairing.rows, roles.held)] + Choice::rankIn(choice)] = {
            lists.lists[firstList + elementAt(pairing.rows, roles.streamed)],
            Join::of(pairing.root, strands[pairing.strand], slots, roles, band, zClass)};
    }
}

}  // namespace

void planJoins(const JoinRun& run, const ColumnLists& lists, u32 pairingCount) {
    JoinBuffers& buffers = run.buffers;
    const u64 mostJoins = u64{lists.columnCount} * pairingCount;
    const Pairings pairings{buffers.pairings.data(), pairingCount,
                            buffers.choices.reserveAmply(mostJoins)};
    u64* counts = buffers.joinCounts.reserveZeroed(run.gpu.stream, lists.count() + 1);
    u64* starts = buffers.joinStarts.reserveAmply(lists.count() + 1);
    run.gpu.launch<countJoins>(lists, run.band, pairings, counts);
    run.gpu.apply(vendor::exclusiveSum, counts, lists.count() + 1, starts);
    run.gpu.launch<writeJoins>(lists, run.band, pairings, buffers.strands.data(), starts,
                               buffers.joins.reserveAmply(mostJoins));
}

}  // namespace slime::gpu
