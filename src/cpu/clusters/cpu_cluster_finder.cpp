// The cluster finder on the CPU: the threads share out patches.
#include "cpu/cpu_device.h"
#include "cpu/shared_list.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/clusters/cpu_cluster_finder.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/scan/patch_bits.h"

HWY_BEFORE_NAMESPACE();
namespace slime::cpu::HWY_NAMESPACE {
namespace {

HWY_INLINE void peel(u32* bits, u32 words) {
    std::array<u32, kPatchColumns> before{};
    for (u32 word = 0; word < words; ++word, bits += kPatchColumns) {
        std::array<u32, kPatchColumns + 2> own{};
        std::copy_n(bits, kPatchColumns, &own[1]);
        for (size_t column = 0; column < kPatchColumns; ++column)
            bits[column] = peeledWord(own[column + 1], own[column], own[column + 2], before[column],
                                      bits[kPatchColumns + column]);
        std::copy_n(&own[1], kPatchColumns, before.data());
    }
}

HWY_FLATTEN void peelPatches(const Peeling& batch, u32 begin, u32 end,
                             SharedList<Spot>::Part& candidates) {
    const auto isSlime = [rule = batch.scan.pattern.rule](u64 seed, Position chunk) {
        return rule.isSlimeAt(seed, chunk.x, chunk.z);
    };
    PatchMemory<SlimeBits> memory;
    for (u32 index = begin; index < end; ++index) {
        const Patch patch = batch.patchAt(index);
        if (!batch.isNearOutline(patch)) continue;
        fillSlimePatch(batch.scan, batch.grid, patch, memory);
        const u32 words = batch.grid.chunkWords(patch);
        for (u32 peels = 0; peels < batch.peels; ++peels) peel(memory.bits.data(), words);
        for (u32 place = 0; place < words * kPatchColumns; ++place) {
            if (memory.bits[place] == 0) continue;
            const u32 column = place % kPatchColumns;
            const u32 word = place / kPatchColumns;
            for (u32 left = lastInWord(patch, memory.bits.data(), column, word); left != 0;
                 left &= left - 1) {
                const Spot spot = spotOfBit(patch, column, 32 * word + lowestBit(left));
                if (batch.isCandidate(spot, isSlime)) candidates.push(spot);
            }
        }
    }
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {
namespace {

HWY_EXPORT(peelPatches);

class CpuClusterFinder final : public ClusterFinder {
public:
    CpuClusterFinder(ThreadPool& pool, BedrockMemo& bedrock) : pool_(pool), bedrock_(bedrock) {}

    std::vector<Spot> candidatesOf(const Peeling& given) override {
        Peeling batch = given;
        bedrock_.lendTo(batch.scan, u64{batch.patches} * kPatchColumns * kPatchRows);
        SharedList<Spot> candidates(pool_.size(), ~u64{0});
        pool_.forEach(batch.patches, pool_.grainFor(batch.patches, 256),
                      [&](u64 begin, u64 end, u32 thread) {
                          HWY_DYNAMIC_DISPATCH(peelPatches)
                          (batch, u32(begin), u32(end), candidates.part(thread));
                      });
        return candidates.gather();
    }

private:
    ThreadPool& pool_;
    BedrockMemo& bedrock_;
};

}  // namespace

std::unique_ptr<ClusterFinder> CpuDevice::clusterFinder() {
    return std::make_unique<CpuClusterFinder>(pool_, bedrock_);
}

}  // namespace slime::cpu
#endif
