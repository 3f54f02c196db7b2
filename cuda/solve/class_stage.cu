// Groups the positions by class, through a hash table. The first position to claim a slot *leads*
// its class. Classes and members come in no fixed order, and no result shows it.
#include <bit>

#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

struct Grouping {
    const Position* positions;
    u32 count;
    // A leader's index plus one, or 0.
    u32* slots;
    u32 slotBits;
    // By leader: its class's size at first, and then where its members start.
    u32* ofLeader;
    Membership* memberships;
};

__device__ u32 leaderOf(u32 index, const Grouping& grouping) {
    constexpr u64 kSpreader = 0x9E3779B97F4A7C15;
    const u64 key = classKeyOf(grouping.positions[index]);
    const u32 lastSlot = (1U << grouping.slotBits) - 1;
    for (auto slot = u32(key * kSpreader >> (64 - grouping.slotBits));;
         slot = (slot + 1) & lastSlot) {
        const u32 held = vendor::claim(&grouping.slots[slot], index + 1);
        if (held == 0) return index;
        if (classKeyOf(grouping.positions[held - 1]) == key) return held - 1;
    }
}

KERNEL void findLeaders(Grouping grouping) {
    for (u64 index = firstThreadItem(); index < grouping.count; index += threadStride()) {
        const u32 leader = leaderOf(u32(index), grouping);
        grouping.memberships[index] = {leader, vendor::fetchAdd(&grouping.ofLeader[leader], 1)};
    }
}

KERNEL void listClasses(Grouping grouping, ClassEntry* entries, Tallies* tallies) {
    for (u64 index = firstThreadItem(); index - laneId() < grouping.count;
         index += threadStride()) {
        const u32 size = index < grouping.count ? grouping.ofLeader[index] : 0;
        const u32 number = warpFetchAdd(&tallies->classes, size == 0 ? 0 : 1);
        const u32 first = warpFetchAdd(&tallies->members, size);
        if (size == 0) continue;
        entries[number] = {grouping.positions[index], first, size};
        grouping.ofLeader[index] = first;
    }
}

KERNEL void listMembers(Grouping grouping, u32* members) {
    for (u64 index = firstThreadItem(); index < grouping.count; index += threadStride()) {
        const auto [leader, rank] = grouping.memberships[index];
        members[grouping.ofLeader[leader] + rank] = u32(index);
    }
}

}  // namespace

Classes groupByClass(const BatchRun& run) {
    Workspace& space = run.space;
    const auto count = u32(run.batch.positions.size());
    // The table is at most half full.
    const u32 slotBits = u32(std::bit_width(std::max(count, 1U) - 1)) + 1;
    u32* zeros = space.zeros.reserveZeroed(run.gpu.stream, 2 * u64{count} + (u64{1} << slotBits));
    const Grouping grouping{space.positions.data(), count,
                            zeros + 2 * u64{count}, slotBits,
                            zeros + count,          space.memberships.reserve(count)};
    ClassEntry* entries = space.classes.reserve(count);
    u32* members = space.members.reserve(count);
    run.gpu.launchFor<findLeaders>(count, grouping);
    run.gpu.launchFor<listClasses>(count, grouping, entries, run.tallies());
    run.gpu.launchFor<listMembers>(count, grouping, members);
    return {grouping.positions,
            count,
            entries,
            members,
            &run.tallies()->classes,
            run.pipeline.compacts() ? zeros : nullptr};
}

}  // namespace slime::gpu
