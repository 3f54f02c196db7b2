#include "cpu/farm/site_searches.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/farm/patch_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/scan/patch_bits.h"

HWY_BEFORE_NAMESPACE();
namespace slime::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr u32 kSquaresAcross = kPatchColumns / kSquareSide;
constexpr u32 kNibblesInWord = 32 / kSquareSide;

// Bounds a whole row of squares at once. Four rows of a column make a byte, and every fourth column
// lies side by side, so one table lookup counts those chunks for as many squares as a vector has
// bytes.
class NibbleCounter {
public:
    using Counts = std::array<u16, kSquaresAcross>;

    explicit NibbleCounter(const ScoreTables& tables) : flip_(tables.flip) {
        for (const MaskWord& mask : std::span(tables.square.words).first(tables.square.count)) {
            for (u32 i = 0; i < kNibblesInWord; ++i) {
                const u32 wanted = mask.bits >> i * kSquareSide & 15;
                if (wanted == 0) continue;
                Lookup& lookup = lookups_.emplace_back();
                lookup.offset =
                    (mask.word * kNibblesInWord + i) * kPatchColumns + placeOf(mask.column);
                for (u32 nibble = 0; nibble < 16; ++nibble)
                    lookup.counts[nibble] = u8(bitCount(nibble & wanted));
            }
        }
    }

    HWY_INLINE void take(const u32* bits, u32 words) {
        for (u32 word = 0; word < words; ++word, bits += kPatchColumns) {
            std::array<u32, kPatchColumns> dealt;
            for (size_t square = 0; square < kSquaresAcross; ++square)
                for (size_t i = 0; i < kSquareSide; ++i)
                    dealt[i * kSquaresAcross + square] = bits[square * kSquareSide + i] ^ flip_;
            for (u32 i = 0; i < kNibblesInWord; ++i) {
                u8* row = &nibbles_[(word * kNibblesInWord + i) * kPatchColumns];
                for (size_t place = 0; place < kPatchColumns; ++place)
                    row[place] = u8(dealt[place] >> i * kSquareSide & 15);
            }
        }
    }

    HWY_INLINE Counts countRow(u32 squareRow) const {
        constexpr size_t kMostInByte = 63;
        const hn::CappedTag<u8, kSquaresAcross> tag;
        Counts counts{};
        for (std::span left(lookups_); !left.empty();
             left = left.subspan(std::min(left.size(), kMostInByte))) {
            std::array<u8, kSquaresAcross> sums;
            for (size_t square = 0; square < kSquaresAcross; square += hn::Lanes(tag)) {
                const u8* first = &nibbles_[squareRow * kPatchColumns + square];
                auto sum = hn::Zero(tag);
                for (const Lookup& lookup : left.first(std::min(left.size(), kMostInByte))) {
#if HWY_TARGET == HWY_SCALAR
                    sum = hn::Add(sum, hn::Set(tag, lookup.counts[first[lookup.offset]]));
#else
                    sum =
                        hn::Add(sum, hn::TableLookupBytes(hn::LoadDup128(tag, lookup.counts.data()),
                                                          hn::LoadU(tag, first + lookup.offset)));
#endif
                }
                hn::StoreU(sum, tag, &sums[square]);
            }
            for (size_t square = 0; square < kSquaresAcross; ++square)
                counts[square] += sums[square];
        }
        return counts;
    }

private:
    struct alignas(16) Lookup {
        std::array<u8, 16> counts;
        u32 offset;
    };

    static u32 placeOf(u32 column) {
        return column % kSquareSide * kSquaresAcross + column / kSquareSide;
    }

    u32 flip_;
    std::vector<Lookup> lookups_;
    alignas(64) std::array<u8, kPatchBitWords * kNibblesInWord> nibbles_{};
};

HWY_NOINLINE HWY_FLATTEN void offerOneSquare(const Farm& farm, const Patch& patch, const u32* bits,
                                             u32 column, u32 row, SiteStore& store) {
    offerSquare(farm, patch, bits, column, row, store);
}

HWY_FLATTEN void farmPatches(const Farm& farm, const PatchGrid& grid, u32 begin, u32 end,
                             SiteStore& store) {
    PatchMemory<SlimeBits> memory;
    NibbleCounter counter(*farm.tables);
    for (u32 index = begin; index < end && !store.overBudget(); ++index) {
        const Patch patch = grid.at(farm.scan.area, index);
        if (patch.isBeyond(farm.scan.area.outline)) continue;
        fillSlimePatch(farm.scan, grid, patch, memory);
        counter.take(memory.bits.data(), grid.chunkWords(patch));
        for (u32 row = 0; row < patch.rows; row += kSquareSide) {
            const NibbleCounter::Counts counts = counter.countRow(row / kSquareSide);
            for (u32 first = 0; first * kSquareSide < patch.columns; first += kLanes) {
                const u16* some = &counts[first];
                u32 passing = 0;
                FOR_EACH_LANE (lane) passing |= u32{some[lane] >= farm.leastInSquare} << lane;
                for (; passing != 0; passing &= passing - 1)
                    offerOneSquare(farm, patch, memory.bits.data(),
                                   (first + lowestBit(passing)) * kSquareSide, row, store);
            }
        }
    }
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {

HWY_EXPORT(farmPatches);

void searchPatches(const Farm& farm, const PatchGrid& grid, u32 begin, u32 end, SiteStore& store) {
    HWY_DYNAMIC_DISPATCH(farmPatches)(farm, grid, begin, end, store);
}

}  // namespace slime::cpu
#endif
