// Fills a patch on the CPU. Highway compiles this file once for each instruction set, so it has a
// guard that lets it in once for each.
#if defined(SLIME_PATCH_BITS) == defined(HWY_TARGET_TOGGLE)
#ifdef SLIME_PATCH_BITS
#undef SLIME_PATCH_BITS
#else
#define SLIME_PATCH_BITS
#endif

#include <hwy/highway.h>

#include <array>

#include "cpu/scan/bedrock_memo.h"

// The turns of this loop must become a vector's lanes, which unrolling would hide from the
// compiler.
#define FOR_EACH_LANE(lane) NO_UNROLL for (u32 lane = 0; (lane) < kLanes; ++(lane))

HWY_BEFORE_NAMESPACE();
namespace slime::cpu::HWY_NAMESPACE {

constexpr u32 kLanes = 16;
using Lanes = std::array<u32, kLanes>;

template <class Bits>
struct PatchMemory {
    alignas(64) std::array<u32, kPatchBitWords> bits{};
    alignas(64) std::array<typename Bits::Term, kPatchColumns> x{};
    alignas(64) std::array<typename Bits::Term, kPatchRows> z{};
};

HWY_INLINE bool anyIn(const Lanes& lanes) {
    u32 all = 0;
    for (const u32 lane : lanes) all |= lane;
    return all != 0;
}

template <u32 kRows>
HWY_INLINE Lanes wordsOf(SlimeRule rule, const OddBits::Term* x, const OddBits::Term* z) {
    Lanes words;
    FOR_EACH_LANE (lane) words[lane] = OddBits::word(rule, x[lane], z);
    return words;
}

template <u32 kRows>
HWY_INLINE Lanes wordsOf(SlimeRule rule, const SlimeBits::Term* x, const SlimeBits::Term* z) {
    Lanes words;
    Lanes isRedrawn;
    FOR_EACH_LANE (lane) {
        u32 greatest = 0;
        words[lane] =
            SlimeBits::firstDrawWord<kRows>(rule, {x[lane].low16, x[lane].high32}, z, greatest);
        isRedrawn[lane] = u32{SlimeBits::hasRedraw(greatest)};
    }
    if (!anyIn(isRedrawn)) return words;
    for (u32 lane = 0; lane < kLanes; ++lane) words[lane] = SlimeBits::exactWord(rule, x[lane], z);
    return words;
}

// Only the first kRows bits of each word need be right.
template <u32 kRows = 32, class Bits>
HWY_INLINE void fillPatch(const Scan& scan, const PatchGrid& grid, const Patch& patch,
                          PatchMemory<Bits>& memory) {
    const Position corner = scan.cornerAt(patch.corner);
    const u64 seed = scan.seeds[patch.corner.world];
    const u32 columns = grid.chunkColumns(patch);
    const u32 words = grid.chunkWords(patch);
    const SlimeRule rule = scan.pattern.rule;
    for (u32 i = 0; i < columns; ++i)
        memory.x[i] = Bits::termOf(termX(addWrapping(corner.x, i32(i))));
    for (u32 i = 0; i < 32 * words; ++i)
        memory.z[i] = Bits::termOf(seed + termZ(addWrapping(corner.z, i32(i))));
    for (u32 word = 0; word < words; ++word)
        for (u32 column = 0; column < columns; column += kLanes)
            std::ranges::copy(wordsOf<kRows>(rule, &memory.x[column], &memory.z[32 * word]),
                              &memory.bits[word * kPatchColumns + column]);
}

HWY_NOINLINE HWY_FLATTEN inline KeyGroup computeKeyGroup(u32 number) {
    return {slimeBitsOfKeys<KeyGroup::kKeys>(number * KeyGroup::kKeys)};
}

// In either edition.
HWY_INLINE void fillSlimePatch(const Scan& scan, const PatchGrid& grid, const Patch& patch,
                               PatchMemory<SlimeBits>& memory) {
    if (!scan.pattern.rule.isBedrock()) return fillPatch(scan, grid, patch, memory);
    const Position corner = scan.cornerAt(patch.corner);
    for (u32 column = 0; column < grid.chunkColumns(patch); ++column)
        fillBedrockColumn({addWrapping(corner.x, i32(column)), corner.z}, grid.chunkWords(patch),
                          &memory.bits[column], [&](u32 number) {
                              return BedrockMemo::groupAt(scan.bedrockTable, number,
                                                          computeKeyGroup);
                          });
}

}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
