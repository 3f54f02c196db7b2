// The CPU's table of Bedrock's slime bits. Filling it takes one core over a minute, so each group
// is computed when it is first needed.
#pragma once

#include <atomic>
#include <cstdlib>
#include <memory>

#include "search/scan/bedrock_table.h"

namespace slime::cpu {

class BedrockMemo {
public:
    // Keys seldom recur in a small area, so there is no table until a quarter of them were needed.
    void lendTo(Scan& scan, u64 chunks) {
        constexpr u64 kChunksThatPay = u64{1} << 30;
        if (!scan.pattern.rule.isBedrock()) return;
        chunks_ += chunks;
        if (!table_ && chunks_ >= kChunksThatPay)
            table_.reset(static_cast<KeyGroup*>(std::calloc(KeyGroup::kCount, sizeof(KeyGroup))));
        scan.bedrockTable = table_.get();
    }

    // From any thread. Words are stored inverted, so that 0 stands for one that is not there yet.
    template <class Compute>
    static KeyGroup groupAt(KeyGroup* table, u32 number, Compute compute) {
        if (table == nullptr) return compute(number);
        const auto stored = [&](u32 i) { return std::atomic_ref(table[number].words[i]); };
        KeyGroup group{};
        for (u32 i = 0; u32 & word : group.words)
            word = ~stored(i++).load(std::memory_order_relaxed);
        if (std::ranges::count(group.words, ~0U) == 0) return group;
        group = compute(number);
        for (u32 i = 0; const u32 word : group.words)
            stored(i++).store(~word, std::memory_order_relaxed);
        return group;
    }

private:
    // From calloc, whose pages take no memory until they are written.
    std::unique_ptr<KeyGroup, void (*)(void*)> table_{nullptr, std::free};
    u64 chunks_ = 0;
};

}  // namespace slime::cpu
