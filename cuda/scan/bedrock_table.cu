// Fills the table of Bedrock's slime bits, once for each GPU.
#include "scan/scan_stages.cuh"
#include "search/scan/bedrock_table.h"

namespace slime::gpu {
namespace {

constexpr u32 kWordsInGroup = KeyGroup::kKeys / 32;
constexpr u64 kTableWords = KeyGroup::kCount * kWordsInGroup;

KERNEL void __launch_bounds__(kBlockThreads) fillBedrockTable(KeyGroup* table, Items words) {
    for (u64 word = words.begin + firstThreadItem(); word < words.endWithin(kTableWords);
         word += threadStride())
        table[word / kWordsInGroup].words[word % kWordsInGroup] =
            slimeBitsOfKeys<32>(u32(32 * word))[0];
}

struct BedrockTable {
    explicit BedrockTable(Gpu& gpu) {
        constexpr double kSecondsPerWord = 2.5e-7;
        groups.reserve(KeyGroup::kCount);
        inShortLaunches(gpu.facts, kTableWords, kSecondsPerWord,
                        [&](Items words) { gpu.launch<fillBedrockTable>(groups.data(), words); });
        gpu.stream.wait();
    }

    Buffer<KeyGroup> groups;
};

}  // namespace

KeyGroup* bedrockTableFor(Gpu& gpu, SlimeRule rule) {
    return rule.isBedrock() ? gpu.shared<BedrockTable>().groups.data() : nullptr;
}

}  // namespace slime::gpu
