// Bedrock's slime bits for a patch. A chunk costs 397 multiplications, but all chunks together have
// only 2^32 keys, whose bits fit a *table* of 512 MiB.
#pragma once

#include "search/scan/patches.h"

namespace slime {

// The bits of consecutive keys. Rows of one column that differ only in their low bits have the same
// keys, in another order.
struct alignas(16) KeyGroup {
    static constexpr u32 kKeys = 128;
    static constexpr u64 kCount = (u64{1} << 32) / kKeys;

    std::array<u32, kKeys / 32> words;

    HOST_DEVICE bool has(u32 key) const { return (words[key % kKeys / 32] >> key % 32 & 1) != 0; }
};

// Bit b of the result is bit b ^ key of the word, with the key taken mod 32.
HOST_DEVICE constexpr u32 inOrderOfRows(u32 word, u32 key) {
    UNROLL
    for (u32 step = 1; step < 32; step *= 2) {
        const u32 lowHalves = ~0U / ((1U << step) + 1);
        word = (word >> (key & step) & lowHalves) | (word << (key & step) & ~lowHalves);
    }
    return word;
}

// So many words of a patch's column, from the chunk `north` on. It writes one more.
template <class GroupAt>
HOST_DEVICE void fillBedrockColumn(Position north, u32 words, u32* column, GroupAt groupAt) {
    const u32 skipped = u32(north.z) % KeyGroup::kKeys;
    for (u32 row = 0; row < skipped + 32 * words; row += KeyGroup::kKeys) {
        const u32 key = bedrockKey(north.x, addWrapping(north.z, i32(row - skipped)));
        const KeyGroup group = groupAt(key / KeyGroup::kKeys);
        UNROLL
        for (u32 i = 0; i < KeyGroup::kKeys / 32; ++i) {
            const u32 word = row / 32 + (i ^ key % KeyGroup::kKeys / 32) - skipped / 32;
            if (word <= words) column[word * kPatchColumns] = inOrderOfRows(group.words[i], key);
        }
    }
    for (; words != 0; --words, column += kPatchColumns)
        *column = funnelShiftRight(*column, column[kPatchColumns], skipped);
}

// The modelled time of one core, beyond that of a Java world. It computes each key once at most.
constexpr double bedrockSecondsFor(double chunks) { return 2e-8 * std::min(chunks, 0x1p32); }

}  // namespace slime
