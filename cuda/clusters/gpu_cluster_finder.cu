// The cluster finder on a GPU. A block peels a patch, and its warps gather what is left until each
// lane has a group to follow.
#include "runtime/warp_queue.cuh"
#include "scan/slime_patch.cuh"

namespace slime::gpu {
namespace {

// Returns a bit for each word of this thread's column that is not empty.
__device__ u32 peelColumn(u32* bits, u32 peels) {
    u32* own = bits + threadIdx.x;
    const u32* west = bits + (threadIdx.x - 1) % kPatchColumns;
    // With an empty word at each end.
    std::array<u32, kPatchWords + 2> words{};
    for (u32 word = 0; word < kPatchWords; ++word) words[word + 1] = own[word * kPatchColumns];
    UNROLL
    for (u32 peel = 0; peel < kMostPeels; ++peel) {
        if (peel >= peels) continue;
        const auto old = words;
        for (u32 word = 0, place = 0; word < kPatchWords; ++word, place += kPatchColumns)
            words[word + 1] =
                peeledWord(old[word + 1], west[place], own[place + 1], old[word], old[word + 2]);
        __syncthreads();
        for (u32 word = 0; word < kPatchWords; ++word) own[word * kPatchColumns] = words[word + 1];
        __syncthreads();
    }
    u32 left = 0;
    for (u32 word = 0; word < kPatchWords; ++word) left |= u32{words[word + 1] != 0} << word;
    return left;
}

__device__ bool isSlimeIn(const Scan& scan, u64 seed, Position chunk) {
    if (!scan.pattern.rule.isBedrock())
        return scan.pattern.rule.isSlime(seed + termX(chunk.x) + termZ(chunk.z));
    const u32 key = bedrockKey(chunk.x, chunk.z);
    return scan.bedrockTable[key / KeyGroup::kKeys].has(key);
}

KERNEL void __launch_bounds__(kBlockThreads, blocksThatFit(4, "peel-clusters"))
    peelPatches(Peeling given, DeviceList<Spot> givenCandidates) {
    __shared__ SlimePatch memory;
    __shared__ QueueSlots<Spot> slots[kBlockWarps];
    const Peeling& batch = keepInShared(given);
    const DeviceList<Spot>& candidates = keepInShared(givenCandidates);
    static_assert(sizeof(memory) + sizeof(slots) + sizeof(batch) + sizeof(candidates) <=
                  sharedBytesOf("peel-clusters"));
    const auto follow = [&](Spot spot, bool isValid) {
        const auto isSlime = [&](u64 seed, Position chunk) {
            return isSlimeIn(batch.scan, seed, chunk);
        };
        if (isValid && batch.isCandidate(spot, isSlime)) candidates.push(spot);
    };
    WarpQueue<Spot, decltype(follow)> queue(slots[warpInBlock()], follow);
    for (u32 index = blockIdx.x; index < batch.patches; index += gridDim.x) {
        const Patch patch = batch.patchAt(index);
        if (!batch.isNearOutline(patch)) continue;
        fillSlimePatch(batch.scan, batch.grid, patch, ThreadShare(batch.grid.chunkColumns(patch)),
                       memory);
        for (u32 left = peelColumn(memory.bits, batch.peels); anyLane(left != 0);
             left &= left - 1) {
            const u32 word = left != 0 ? lowestBit(left) : 0;
            queue.addEach(left != 0 ? lastInWord(patch, memory.bits, threadIdx.x, word) : 0,
                          [&](u32 row) { return spotOfBit(patch, threadIdx.x, 32 * word + row); });
        }
    }
    queue.drain();
}

class GpuClusterFinder final : public ClusterFinder {
public:
    explicit GpuClusterFinder(Gpu& gpu) : gpu_(gpu) { candidates_.reserve(gpu.firstCapacity); }

    std::vector<Spot> candidatesOf(const Peeling& given) override {
        const vendor::Stream& stream = gpu_.use().stream;
        Peeling batch = given;
        batch.scan.seeds = seeds_.upload(stream, {given.scan.seeds, given.scan.worlds});
        batch.scan.bedrockTable = bedrockTableFor(gpu_, batch.scan.pattern.rule);
        return candidates_.download(
            stream, fillList(stream, candidates_, count_, [&](DeviceList<Spot> candidates) {
                gpu_.launch<peelPatches>(batch, candidates);
            }));
    }

private:
    Gpu& gpu_;
    Buffer<u64> seeds_;
    Buffer<Spot> candidates_;
    Buffer<u64> count_;
};

}  // namespace

std::unique_ptr<ClusterFinder> Gpu::clusterFinder() {
    return std::make_unique<GpuClusterFinder>(use());
}

}  // namespace slime::gpu
