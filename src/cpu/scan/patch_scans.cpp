#include "cpu/scan/patch_scans.h"

#include <bit>

// Highway compiles the rest of this file once for each instruction set. The loops over lanes call
// the arithmetic that the GPU uses, and the compiler turns them into vectors.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/scan/patch_scans.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/scan/patch_bits.h"

HWY_BEFORE_NAMESPACE();
namespace slime::cpu::HWY_NAMESPACE {
namespace {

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
        if (patch.isBeyond(scan.area.outline)) continue;
        fillSlimePatch(scan, grid, patch, memory);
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
