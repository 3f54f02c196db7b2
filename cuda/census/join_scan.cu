// The row join's last stage. A block holds one list as tables, and streams the lists of its joins
// past them. Lanes stand in turn for four entries each, for those that may have a partner, and for
// partners.
#include "census/join_stages.cuh"
#include "runtime/warp_queue.cuh"
#include "search/solve/top_search.h"

namespace slime::gpu {
namespace {

struct JoinInput {
    ColumnLists lists;
    const u32* rootOfList;
    const u64* joinStarts;
    const PlannedJoin* joins;
    u32 slots;
    u32 arc;
    u32 surplusBins;
};

// A streamed key, or the key of its partner times kMaxSlots plus the step.
struct alignas(8) KeyOfJoin {
    u32 key;
    u32 join;
};

struct BlockMemory {
    union {
        JoinTables tables;
        FourEntries words[sizeof(JoinTables) / sizeof(FourEntries)];
    };
    u64 across[kRowCells];
    QueueSlots<KeyOfJoin> passed[kBlockWarps];
    QueueSlots<KeyOfJoin> partners[kBlockWarps];
};
static_assert(sizeof(BlockMemory) <= sharedBytesOf("row-join"));

__device__ void holdList(BlockMemory& memory, RowList list, i32 x, const JoinInput& input) {
    const auto* entries = reinterpret_cast<const u32*>(input.lists.pool + list.first);
    u32 entry = threadIdx.x < list.entryCount ? entries[threadIdx.x] : 0;
    for (u32 i = threadIdx.x; i < sizeof(memory.words) / sizeof(FourEntries); i += kBlockThreads)
        memory.words[i] = {};
    if (threadIdx.x < kRowCells) memory.across[threadIdx.x] = leadInRow(x, threadIdx.x);
    __syncthreads();
    for (u32 next = threadIdx.x + kBlockThreads; entry != 0; next += kBlockThreads) {
        const u32 ahead = next < list.entryCount ? entries[next] : 0;
        memory.tables.add(entry, input.slots, input.surplusBins,
                          [](u32& word, u32 bits) { vendor::setBits(&word, bits); });
        entry = ahead;
    }
    __syncthreads();
}

// Most streamed lists are short. So every warp lines up the same joins, one a lane, and takes its
// share of all their entries.
template <class Queue>
__device__ void streamLists(const JoinTables& tables, const JoinInput& input, u32 firstJoin,
                            u32 endJoin, u32 warp, Queue& passed) {
    const PlannedJoin& mine = input.joins[std::min(firstJoin + laneId(), endJoin - 1)];
    const u32 fourCount = firstJoin + laneId() < endJoin ? (mine.streamed.entryCount + 3) / 4 : 0;
    const u32 end = inclusiveWarpSum(fourCount);
    const u32 total = vendor::shuffle(end, kWarpWidth - 1);
    const u32 toPool = mine.streamed.first - (end - fourCount);
    const u32 shift = mine.join.shift;
    for (u32 begin = warp * kWarpWidth; begin < total; begin += kBlockThreads) {
        const u32 four = begin + laneId();
        const u32 owner = firstLaneAbove(end, four);
        const u32 inPool = four + vendor::shuffle(toPool, owner);
        const u32 ownersShift = vendor::shuffle(shift, owner);
        const FourEntries entries = four < total ? input.lists.pool[inPool] : FourEntries{};
        u32 mayMeet = 0;
        for (u32 k = 0; k < 4; ++k)
            mayMeet |= u32{tables.mayMeet(entries.of[k] + ownersShift, vendor::rotate)} << k;
        passed.addEach(mayMeet, [&](u32 k) {
            const u32 entry = elementAt(entries.of, k);
            return KeyOfJoin{Entry::keyOf(entry + ownersShift), firstJoin + owner};
        });
    }
}

__global__ void __launch_bounds__(kBlockThreads, blocksThatFit(5, "row-join"))
    joinLists(JoinInput input, DeviceList<JoinSurvivor> survivors) {
    __shared__ BlockMemory memory;
    const u32 held = blockIdx.x;
    const auto firstJoin = u32(input.joinStarts[held]);
    const auto endJoin = u32(input.joinStarts[held + 1]);
    const RowList heldList = input.lists.lists[held];
    const u32 column = held / input.lists.listsPerColumn;
    const u32 root = input.rootOfList[held % input.lists.listsPerColumn];
    if (firstJoin == endJoin) return;
    holdList(memory, heldList, input.lists.columns[column].north.x, input);

    const u32 warp = uniformWarpInBlock();
    WarpQueue partners(memory.partners[warp], [&](KeyOfJoin partner, bool valid) {
        const Join join = input.joins[partner.join].join;
        const u32 step = partner.key % kMaxSlots;
        const u32 middle = middleWithKey(partner.key / kMaxSlots);
        if (valid && join.thirdRowFits(memory.across, root, middle, step, input.arc))
            survivors.push({join.firstInput(root, middle, step), column, join.zAt(step)});
    });
    WarpQueue passed(memory.passed[warp], [&](KeyOfJoin streamed, bool valid) {
        const u32 steps =
            memory.tables.stepsWithPartner(streamed.key) & input.joins[streamed.join].join.steps;
        partners.addEach(valid ? steps : 0, [&](u32 step) {
            return KeyOfJoin{(streamed.key + step) * kMaxSlots + step, streamed.join};
        });
    });
    for (u32 first = firstJoin; first < endJoin; first += kWarpWidth)
        streamLists(memory.tables, input, first, endJoin, warp, passed);
    passed.drain();
    partners.drain();
}

__global__ void searchTopsOfSurvivors(PatternView pattern, const Column* columns,
                                      DeviceList<JoinSurvivor> survivors, SearchTarget target,
                                      DeviceList<Hit> hits) {
    const u64 count = survivors.size();
    for (u64 i = firstThreadItem(); i < count; i += threadStride()) {
        const auto [input, columnNumber, z] = survivors.items[i];
        const Column column = columns[columnNumber];
        const Placement placed{pattern, {column.north.x, z}};
        const Job job{placed.at, column.first + (u32(z) - u32(column.north.z)), rootOf(input)};
        TopSearch(placed, job, target, hits).take(middleOf(input), AngleWindow(target.arc), 1);
    }
}

}  // namespace

void joinRowLists(const JoinRun& run, const ColumnLists& lists) {
    const JoinBuffers& buffers = run.buffers;
    const u32 arc = run.target.arc;
    const JoinInput input{lists,
                          buffers.rootOfList.data(),
                          buffers.joinStarts.data(),
                          buffers.joins.data(),
                          run.band.slots(),
                          arc,
                          Entry::surplusAt(arc)};
    const DeviceList<JoinSurvivor> survivors = listIn(buffers.survivors, &lists.tallies->survivors);
    run.gpu.stream.launch(joinLists, lists.count(), kBlockThreads, input, survivors);

    // So few blocks match that a count is a list.
    SearchTarget target = run.target;
    if (target.goal == Goal::counts) target.goal = Goal::seeds;
    run.gpu.launch<searchTopsOfSurvivors>(run.pattern, lists.columns, survivors, target,
                                          listIn(buffers.hits, &lists.tallies->hits));
}

}  // namespace slime::gpu
