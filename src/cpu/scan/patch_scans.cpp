#include "cpu/scan/patch_scans.h"

#include <bit>

// Highway compiles the rest of this file once for each instruction set. The loops over lanes call
// the arithmetic that the GPU uses, and the compiler turns them into vectors.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/scan/patch_scans.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The turns of this loop must become a vector's lanes, which unrolling would hide from the
// compiler.
#define FOR_EACH_LANE(lane) _Pragma("GCC unroll 1") for (u32 lane = 0; (lane) < kLanes; ++(lane))

HWY_BEFORE_NAMESPACE();
namespace slime::cpu::HWY_NAMESPACE {
namespace {

// Columns of a patch, or copies of a survivor.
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

HWY_INLINE Lanes wordsOf(SlimeRule rule, const OddBits::Term* x, const OddBits::Term* z) {
    Lanes words;
    FOR_EACH_LANE (lane) words[lane] = OddBits::word(rule, x[lane], z);
    return words;
}

HWY_INLINE Lanes wordsOf(SlimeRule rule, const SlimeBits::Term* x, const SlimeBits::Term* z) {
    Lanes words;
    Lanes isRedrawn;
    FOR_EACH_LANE (lane) {
        u32 greatest = 0;
        words[lane] = SlimeBits::firstDrawWord(rule, {x[lane].low16, x[lane].high32}, z, greatest);
        isRedrawn[lane] = u32{SlimeBits::hasRedraw(greatest)};
    }
    if (!anyIn(isRedrawn)) return words;
    for (u32 lane = 0; lane < kLanes; ++lane) words[lane] = SlimeBits::exactWord(rule, x[lane], z);
    return words;
}

template <class Bits>
HWY_INLINE void fillPatch(const Scan& scan, const PatchGrid& grid, const Patch& patch,
                          PatchMemory<Bits>& memory) {
    const Position corner = scan.area.outline.at(patch.corner.column, patch.corner.row);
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
            std::ranges::copy(wordsOf(rule, &memory.x[column], &memory.z[32 * word]),
                              &memory.bits[word * kPatchColumns + column]);
}

// A cell's bits for the words of positions at `bits`.
HWY_INLINE Lanes wordsUnder(const u32* bits, CellBits cell) {
    const u32* words = bits + cell.offset;
    Lanes under;
    FOR_EACH_LANE (lane)
        under[lane] = words[lane] >> cell.shift | words[kPatchColumns + lane] << 1
                                                                              << (31 - cell.shift);
    return under;
}

HWY_INLINE Lanes matchingWords(const PatternView& pattern, const u32* bits) {
    Lanes alive;
    alive.fill(~0U);
    for (u32 cell = 0; cell < pattern.cellCount && (cell % 4 != 3 || anyIn(alive)); ++cell) {
        const Lanes under = wordsUnder(bits, CellBits::of(pattern.cells[cell]));
        const u32 flip = cell < pattern.slimeCount ? 0 : ~0U;
        FOR_EACH_LANE (lane) alive[lane] &= under[lane] ^ flip;
    }
    return alive;
}

HWY_INLINE void takeMatches(const Scan& scan, const Patch& patch, u32 firstColumn, u32 word,
                            const Lanes& alive, CpuRecorder& recorder) {
    for (u32 lane = 0; lane < kLanes; ++lane) {
        if (alive[lane] == 0) continue;
        const u32 bits =
            alive[lane] &
            RowRange::inside(scan.area.outline, patch, firstColumn + lane).bitsOf(word);
        const Spot spot{patch.corner.world, patch.corner.column + firstColumn + lane,
                        patch.corner.row + 32 * word};
        if (bits != 0) recorder.addRows(spot, bits, u32(std::popcount(bits)));
    }
}

HWY_FLATTEN void slimePatches(const Scan& scan, const PatchGrid& grid, u32 begin, u32 end,
                              CpuRecorder& recorder) {
    PatchMemory<SlimeBits> memory;
    for (u32 index = begin; index < end; ++index) {
        const Patch patch = grid.at(scan.area, index);
        if (patch.corner.column >= scan.area.outline.width() ||
            patch.corner.row >= scan.area.outline.height())
            continue;
        fillPatch(scan, grid, patch, memory);
        for (u32 first = 0; first < patch.columns; first += kLanes) {
            for (u32 word = 0; 32 * word < patch.rows; ++word) {
                const Lanes alive =
                    matchingWords(scan.pattern, &memory.bits[word * kPatchColumns + first]);
                if (anyIn(alive)) takeMatches(scan, patch, first, word, alive, recorder);
            }
        }
    }
}

// Each cell's parts for kLanes copies that are two apart.
using CopyParts = std::array<Lanes, CopyFilter::kCells>;

// A lane for each copy along z, and a bit for each along x.
HWY_INLINE Lanes passingCopies(SlimeRule rule, const CopyFilter& filter, const CopyParts& x,
                               const CopyParts& z) {
    Lanes passing{};
    for (u32 i = 0; i < kCopiesAtOnce / 2; ++i) {
        Lanes furthest{};
        UNROLL
        for (u32 k = 0; k < CopyFilter::kCells; ++k)
            FOR_EACH_LANE (lane)
                furthest[lane] =
                    std::max(furthest[lane], filter.angleOf(rule, k, x[k][i], z[k][lane]));
        FOR_EACH_LANE (lane) passing[lane] |= u32{furthest[lane] <= kSlimeArc} << i;
    }
    return passing;
}

HWY_INLINE void filterCopies(const Scan& scan, const CopyFilter& filter, Survivor survivor,
                             u32 firstX, u32 firstZ, CpuRecorder& recorder) {
    const Position at = scan.placementAt(survivor.copy(firstX, firstZ)).at;
    CopyParts x;
    CopyParts z;
    for (u32 k = 0; k < CopyFilter::kCells; ++k) {
        const Cell cell = scan.pattern.cells[CopyFilter::cellNumber(scan.pattern, k)];
        FOR_EACH_LANE (lane) {
            const auto away = i32(2 * lane * kTileSide);
            x[k][lane] = CopyFilter::partOfX(addWrapping(at.x, cell.dx + away));
            z[k][lane] = CopyFilter::partOfZ(addWrapping(at.z, cell.dz + away)) + filter.offsets[k];
        }
    }
    const Lanes passing = passingCopies(scan.pattern.rule, filter, x, z);
    u32 lanes = 0;
    FOR_EACH_LANE (lane) lanes |= passing[lane] != 0 ? 1U << lane : 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const auto lane = u32(std::countr_zero(lanes));
        for (u32 bits = passing[lane]; bits != 0; bits &= bits - 1) {
            const Spot spot =
                survivor.copy(firstX + 2 * u32(std::countr_zero(bits)), firstZ + 2 * lane);
            if (scan.matchesByFirstDraws(spot)) recorder.add(spot);
        }
    }
}

HWY_NOINLINE HWY_FLATTEN void testCopies(const Scan& scan, Spot even, CpuRecorder& recorder) {
    const Survivor survivor(even);
    if (scan.area.copies() < kFewestFilteredCopies) return survivor.testEachCopy(scan, recorder);
    const CopyFilter filter = CopyFilter::of(scan, even);
    for (u32 parity = 0; parity < 2; ++parity) {
        for (u32 firstZ = parity; firstZ < scan.area.copiesZ; firstZ += 2 * kLanes)
            for (u32 firstX = survivor.firstEvenX(parity); firstX < scan.area.copiesX;
                 firstX += kCopiesAtOnce)
                filterCopies(scan, filter, survivor, firstX, firstZ, recorder);
    }
}

HWY_INLINE void takeSurvivors(const Scan& scan, const Patch& patch, u32 firstColumn, u32 word,
                              const Lanes& alive, bool isOdd, CpuRecorder& recorder) {
    u32 lanes = 0;
    FOR_EACH_LANE (lane) lanes |= alive[lane] != 0 ? 1U << lane : 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const u32 column = firstColumn + u32(std::countr_zero(lanes));
        if (column >= patch.columns) return;
        for (u32 bits = alive[column - firstColumn] & RowRange{0, patch.rows}.bitsOf(word);
             bits != 0; bits &= bits - 1) {
            const Spot spot{patch.corner.world, patch.corner.column + column,
                            patch.corner.row + 32 * word + u32(std::countr_zero(bits))};
            testCopies(scan, Survivor::of(spot, isOdd), recorder);
        }
    }
}

HWY_FLATTEN void parityPatches(const Scan& scan, const PatchGrid& grid, u32 begin, u32 end,
                               CpuRecorder& recorder) {
    const u32 cellCount = std::min(scan.pattern.slimeCount, kMostParityCells);
    std::array<CellBits, kMostParityCells> cells{};
    for (u32 cell = 0; cell < cellCount; ++cell)
        cells[cell] = CellBits::of(scan.pattern.cells[cell]);
    PatchMemory<OddBits> memory;
    for (u32 index = begin; index < end; ++index) {
        const Patch patch = grid.at(scan.area, index);
        fillPatch(scan, grid, patch, memory);
        for (u32 word = 0; 32 * word < patch.rows; ++word) {
            for (u32 first = 0; first < patch.columns; first += kLanes) {
                Lanes even;
                even.fill(~0U);
                Lanes odd = even;
                for (u32 cell = 0; cell < cellCount; ++cell) {
                    const Lanes under =
                        wordsUnder(&memory.bits[word * kPatchColumns + first], cells[cell]);
                    FOR_EACH_LANE (lane) {
                        even[lane] &= ~under[lane];
                        odd[lane] &= under[lane];
                    }
                }
                takeSurvivors(scan, patch, first, word, even, false, recorder);
                if (scan.area.copies() > 1)
                    takeSurvivors(scan, patch, first, word, odd, true, recorder);
            }
        }
    }
}

}  // namespace
}  // namespace slime::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slime::cpu {

HWY_EXPORT(slimePatches);
HWY_EXPORT(parityPatches);

void scanSlimeBits(const Scan& scan, const PatchGrid& grid, u32 begin, u32 end,
                   CpuRecorder& recorder) {
    HWY_DYNAMIC_DISPATCH(slimePatches)(scan, grid, begin, end, recorder);
}

void scanParityBits(const Scan& scan, const PatchGrid& grid, u32 begin, u32 end,
                    CpuRecorder& recorder) {
    HWY_DYNAMIC_DISPATCH(parityPatches)(scan, grid, begin, end, recorder);
}

}  // namespace slime::cpu
#endif
