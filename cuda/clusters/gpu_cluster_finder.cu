// The cluster finder on a GPU. A block peels a patch, and its warps gather what is left until each
// lane has a group to follow.
#include "runtime/warp_queue.cuh"
#include "scan/slime_patch.cuh"

namespace slime::gpu {
namespace {

// Returns a bit for each word of this thread's column that is not empty.
__device__ u32 peelColumn(u32* column, u32 peels) {
    std::array<u32, kPatchWords> words;
    for (u32 word = 0; word < kPatchWords; ++word) words[word] = column[word * kPatchColumns];
    NO_UNROLL
    for (; peels != 0; --peels) {
        for (u32 word = 0; word < kPatchWords; ++word)
            words[word] = peeledWord(column + word * kPatchColumns);
        __syncthreads();
        for (u32 word = 0; word < kPatchWords; ++word) column[word * kPatchColumns] = words[word];
        __syncthreads();
    }
    u32 left = 0;
    for (u32 word = 0; word < kPatchWords; ++word) left |= u32{words[word] != 0} << word;
    return left;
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
        if (isValid && batch.isCandidate(spot)) candidates.push(spot);
    };
    WarpQueue<Spot, decltype(follow)> queue(slots[warpInBlock()], follow);
    for (u32 index = blockIdx.x; index < batch.patches; index += gridDim.x) {
        const Patch patch = batch.patchAt(index);
        if (!batch.isNearOutline(patch)) continue;
        fillSlimePatch(batch.scan, batch.grid, patch, ThreadShare(batch.grid.chunkColumns(patch)),
                       memory);
        for (u32 left = peelColumn(&memory.bits[threadIdx.x], batch.peels); anyLane(left != 0);
             left &= left - 1) {
            const u32 word = left != 0 ? lowestBit(left) : 0;
            queue.addEach(left != 0 ? lastInWord(patch, memory.bits, threadIdx.x, word) : 0,
                          [&](u32 row) {
                              return Spot{patch.corner.world, patch.corner.column + threadIdx.x,
                                          patch.corner.row + 32 * word + row};
                          });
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
