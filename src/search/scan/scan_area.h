// What a scan of known worlds covers, and the exact test of what its filters let through.
//
// Moving kTileSide chunks in x or in z keeps an input's low 17 bits and flips bit 17. So a world is
// many *copies* of one tile, and a chunk's first draw is even in every other copy.
#pragma once

#include "core/outline.h"
#include "search/solve/redraw_route.h"

namespace slime {

constexpr u32 kTileBits = 17;
constexpr u32 kTileSide = 1U << kTileBits;

// Nine times the world's. It keeps columns and rows within 32 bits, and a column's matches in
// memory.
constexpr u64 kLongestScanSide = u64{1} << 25;

// A position in one of a batch's worlds, counted from the outline's corner.
struct Spot {
    u32 world;
    u32 column;
    u32 row;

    auto operator<=>(const Spot&) const = default;
};

// A rectangle and its copies to the east and south, as far as they lie within the outline. Where it
// has copies, it is at most a tile long.
struct ScanArea {
    Outline outline;
    u32 firstColumn;
    u32 columns;
    u32 rows;
    u32 copiesX = 1;
    u32 copiesZ = 1;
    // Counts are kept apart for each world and each *strip* of 2^stripBits of the columns.
    u32 stripBits = 31;
    // Only with no copies to the south.
    u32 firstRow = 0;

    HOST_DEVICE u32 copies() const { return copiesX * copiesZ; }
    HOST_DEVICE u32 strips() const { return ((columns - 1) >> stripBits) + 1; }

    // Within the rectangle.
    HOST_DEVICE u32 columnOf(Spot spot) const {
        const u32 column = spot.column - firstColumn;
        return copiesX == 1 ? column : column % kTileSide;
    }
    HOST_DEVICE u32 binOf(Spot spot) const {
        return spot.world * strips() + (columnOf(spot) >> stripBits);
    }

    HOST_DEVICE bool contains(Spot spot) const {
        const auto isInCopy = [](u32 offset, u32 length, u32 copyCount) {
            return copyCount == 1 ? offset < length
                                  : offset % kTileSide < length && offset / kTileSide < copyCount;
        };
        return isInCopy(spot.column - firstColumn, columns, copiesX) &&
               isInCopy(spot.row - firstRow, rows, copiesZ) &&
               outline.contains(spot.column, spot.row);
    }
};

struct KeyGroup;

// One batch, as its kernels see it.
struct Scan {
    PatternView pattern;
    ScanArea area;
    const u64* seeds;
    u32 worlds;
    // If given, the area is one row, and a column is a number in this list.
    const Position* list;
    // The chunks that matter start this far to the west and north of a position.
    Cell anchor = {};
    // For Bedrock edition. The CPU can do without.
    KeyGroup* bedrockTable = nullptr;

    HOST_DEVICE Position positionAt(Spot spot) const {
        return list != nullptr ? list[spot.column] : area.outline.at(spot.column, spot.row);
    }
    HOST_DEVICE Position cornerAt(Spot spot) const {
        const Position at = positionAt(spot);
        return {addWrapping(at.x, -anchor.dx), addWrapping(at.z, -anchor.dz)};
    }
    HOST_DEVICE Placement placementAt(Spot spot) const { return {pattern, positionAt(spot)}; }

    // In either edition.
    HOST_DEVICE bool matchesAt(Spot spot) const {
        if (!area.contains(spot)) return false;
        const Position at = positionAt(spot);
        for (u32 cell = 0; cell < pattern.cellCount; ++cell) {
            const auto [dx, dz] = pattern.cells[cell];
            if (pattern.rule.isSlimeAt(seeds[spot.world], addWrapping(at.x, dx),
                                       addWrapping(at.z, dz)) != (cell < pattern.slimeCount))
                return false;
        }
        return true;
    }

    // A match belongs to its first gaining cell, or to the pattern's slime count if it has none.
    HOST_DEVICE bool matchesGainingAt(Spot spot, u32 cell) const {
        return area.contains(spot) && showsPattern(placementAt(spot), seeds[spot.world]) &&
               firstGainingCell(placementAt(spot), seeds[spot.world]) == cell;
    }
    HOST_DEVICE bool matchesByFirstDraws(Spot spot) const {
        return matchesGainingAt(spot, pattern.slimeCount);
    }

    // For the plain kernel, which takes every spot in turn.
    HOST_DEVICE u64 spotCount() const {
        return u64{worlds} * area.columns * area.rows * area.copies();
    }
    HOST_DEVICE Spot spotAt(u64 index) const {
        const u32 row = takeDigit(index, area.rows);
        const u32 column = takeDigit(index, area.columns);
        const u32 copyZ = takeDigit(index, area.copiesZ);
        const u32 copyX = takeDigit(index, area.copiesX);
        return {u32(index), area.firstColumn + column + copyX * kTileSide,
                area.firstRow + row + copyZ * kTileSide};
    }
};

// One thread's matches. `Store` has push(spot) and count(bin, amount).
template <class Store>
class Recorder {
public:
    HOST_DEVICE Recorder(const ScanArea& area, bool counts, Store& store)
        : area_(area), store_(store), counts_(counts) {}

    HOST_DEVICE void add(Spot spot) { addRows(spot, 1, 1); }

    // Bit b stands for the spot b rows further south. `count` of them are set.
    HOST_DEVICE void addRows(Spot spot, u32 bits, u32 count) {
        if (counts_) {
            if (area_.binOf(spot) != bin_) finish();
            bin_ = area_.binOf(spot);
            count_ += count;
            return;
        }
        for (; bits != 0; bits >>= 1, ++spot.row)
            if ((bits & 1) != 0) store_.push(spot);
    }

    HOST_DEVICE void finish() {
        if (count_ != 0) store_.count(bin_, count_);
        count_ = 0;
    }

private:
    const ScanArea& area_;
    Store& store_;
    bool counts_;
    u32 bin_ = 0;
    u64 count_ = 0;
};

}  // namespace slime
