// Groups the positions by class: sort by key, then take the run lengths.
#include "solve/stages.cuh"

namespace slime::gpu {
namespace {

__global__ void makeKeys(const Position* positions, u32 count, u64* keys, u32* indices) {
    for (u64 index = firstThreadItem(); index < count; index += threadStride()) {
        keys[index] = classKeyOf(positions[index]);
        indices[index] = u32(index);
    }
}

__global__ void numberPositions(u32 count, u32* indices, u64* starts, u32* classCount) {
    for (u64 index = firstThreadItem(); index <= count; index += threadStride()) {
        starts[index] = index;
        if (index < count) indices[index] = u32(index);
    }
    if (firstThreadItem() == 0) *classCount = count;
}

}  // namespace

Classes groupByClass(const BatchRun& run) {
    Workspace& space = run.space;
    const auto count = u32(run.batch.positions.size());
    const Position* positions = space.positions.data();
    u64* keys = space.keys.reserve(count);
    u32* indices = space.indices.reserve(count);
    run.gpu.launch<makeKeys>(positions, count, keys, indices);

    u64* sortedKeys = space.sortedKeys.reserve(count);
    u32* members = space.members.reserve(count);
    run.gpu.apply(vendor::sortPairs, keys, indices, count, kClassKeyBits, sortedKeys, members);

    u64* sizes = space.counts.reserveZeroed(run.gpu.stream, count + 1);
    u64* starts = space.classStarts.reserve(count + 1);
    run.gpu.apply(vendor::runLengths, sortedKeys, count, keys, sizes, &run.tallies()->classes);
    run.gpu.apply(vendor::exclusiveSum, sizes, count + 1, starts);
    return {positions, members, starts, &run.tallies()->classes, count};
}

Classes oneClassEach(const BatchRun& run) {
    Workspace& space = run.space;
    const auto count = u32(run.batch.positions.size());
    const Position* positions = space.positions.data();
    u32* indices = space.indices.reserve(count);
    u64* starts = space.classStarts.reserve(count + 1);
    run.gpu.launch<numberPositions>(count, indices, starts, &run.tallies()->classes);
    return {positions, indices, starts, &run.tallies()->classes, count};
}

}  // namespace slime::gpu
