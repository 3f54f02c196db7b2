// The second step of the parity scan. A *survivor* is a position of the tile at which the slime
// cells are all even or all odd. They are then all even in half of its copies, and only those can
// match.
#pragma once

#include <array>

#include "search/scan/scan_area.h"

namespace slime {

// So many slime cells are ANDed. More would cost more than their survivors do.
constexpr u32 kMostParityCells = 16;

// With fewer copies, the exact test of each is quicker than the filter.
constexpr u32 kFewestFilteredCopies = 64;

// The filter takes this many copies along x at a time, of which half are even in any one row.
constexpr u32 kCopiesAtOnce = 30;

// A survivor names one of its even copies: the first, or the next to the south if the first is odd.
class Survivor {
public:
    HOST_DEVICE static constexpr Spot of(Spot spot, bool isOdd) {
        return {spot.world, spot.column, spot.row + (isOdd ? kTileSide : 0)};
    }

    HOST_DEVICE constexpr explicit Survivor(Spot even) : even_(even) {}

    HOST_DEVICE constexpr Spot copy(u32 copyX, u32 copyZ) const {
        return {even_.world, even_.column + copyX * kTileSide,
                even_.row % kTileSide + copyZ * kTileSide};
    }
    // In this row of copies, every other one from here on is even.
    HOST_DEVICE constexpr u32 firstEvenX(u32 copyZ) const {
        return (even_.row / kTileSide + copyZ) % 2;
    }

    template <class Recorder>
    HOST_DEVICE void testEachCopy(const Scan& scan, Recorder& recorder) const {
        for (u32 copyZ = 0; copyZ < scan.area.copiesZ; ++copyZ) {
            for (u32 copyX = firstEvenX(copyZ); copyX < scan.area.copiesX; copyX += 2)
                if (scan.matchesByFirstDraws(copy(copyX, copyZ))) recorder.add(copy(copyX, copyZ));
        }
    }

private:
    Spot even_;
};

// What an input's bits from 17 up add to its angle.
HOST_DEVICE constexpr u32 turnOf(SlimeRule rule, u32 high) {
    return (high ^ u32(rule.scramble >> kTileBits)) * (u32(kMultiplier) * kAnglePerDraw);
}

// Tests four slime cells of a copy for multiples of five, which passes one even copy in 625.
//
// A cell's input has the same low 17 bits in every copy. The rest is a part that goes with x, a
// part that goes with z, and an offset that the copies share. So its angle takes an add, an xor and
// a multiply-add.
struct CopyFilter {
    static constexpr u32 kCells = 4;
    struct alignas(16) Parts {
        std::array<u32, kCells> of;
    };

    std::array<u32, kCells> offsets;
    std::array<u32, kCells> bases;

    // With fewer slime cells, the last one is repeated.
    HOST_DEVICE static constexpr u32 cellNumber(const PatternView& pattern, u32 k) {
        return std::min(k, pattern.slimeCount - 1);
    }

    HOST_DEVICE static constexpr u32 partOfX(i32 chunkX) {
        const u32 x = u32(chunkX);
        return u32(i32(x * x * kXSquareFactor) >> kTileBits) + u32(i32(x * kXFactor) >> kTileBits);
    }
    HOST_DEVICE static constexpr u32 partOfZ(i32 chunkZ) {
        const u32 z = u32(chunkZ);
        return u32(i32(z * z) >> kTileBits) * kZSquareFactor + u32(i32(z * kZFactor) >> kTileBits);
    }

    HOST_DEVICE static CopyFilter of(const Scan& scan, Spot spot) {
        const Placement placed = scan.placementAt(spot);
        const SlimeRule rule = scan.pattern.rule;
        CopyFilter filter{};
        for (u32 k = 0; k < kCells; ++k) {
            const u32 number = cellNumber(scan.pattern, k);
            const Cell cell = scan.pattern.cells[number];
            const u64 input = scan.seeds[spot.world] + placed.term(number);
            const auto high = u32(input >> kTileBits);
            filter.offsets[k] = high - partOfX(addWrapping(placed.at.x, cell.dx)) -
                                partOfZ(addWrapping(placed.at.z, cell.dz));
            filter.bases[k] = rule.firstDraw(input) * kAnglePerDraw - turnOf(rule, high);
        }
        return filter;
    }

    // `zPart` has the cell's offset added.
    HOST_DEVICE constexpr u32 angleOf(SlimeRule rule, u32 k, u32 xPart, u32 zPart) const {
        return bases[k] + turnOf(rule, xPart + zPart);
    }
};

}  // namespace slime
