// The redraw route for a solid block over a whole region. Put a gaining input in one cell: the rest
// of that cell's row then depends on x alone, and the rest of its column on z alone. Few x and few
// z pass, and only their pairs are tested.
#pragma once

#include <span>

#include "search/solve/redraw_route.h"

namespace slime {

// Some gaining inputs, over every position of a rectangle.
struct RedrawBatch {
    std::span<const u64> inputs;
    Position northWest;
    Position southEast;
};

struct Match {
    Position at;
    u64 seed;

    bool operator==(const Match&) const = default;
};

// A row or column of the block that is all slime, with the gaining input in its cell `offset`.
struct Line {
    i32 start;
    u32 offset;
    // How far the inputs of two more of its cells are from that one.
    std::array<u64, 2> leads;
};

// The positions of a rectangle along x or z, and the block's length that way.
struct Axis {
    bool isX;
    i32 first;
    i32 last;
    u32 length;

    static Axis alongX(const RedrawBatch& batch, BlockSize block) {
        return {true, batch.northWest.x, batch.southEast.x, block.width};
    }
    static Axis alongZ(const RedrawBatch& batch, BlockSize block) {
        return {false, batch.northWest.z, batch.southEast.z, block.height};
    }

    HOST_DEVICE constexpr u64 positions() const { return u64(i64{last} - first + 1); }
    HOST_DEVICE constexpr u64 chunks() const { return positions() + length - 1; }
    HOST_DEVICE constexpr i32 chunkAt(u64 index) const { return addWrapping(first, i32(index)); }
    HOST_DEVICE constexpr u64 term(u64 index) const {
        return isX ? termX(chunkAt(index)) : termZ(chunkAt(index));
    }

    // Calls `found` with each line that has the input in chunk number `chunk`.
    template <class Found>
    HOST_DEVICE void forEachLine(SlimeRule rule, u64 input, u64 chunk, Found found) const {
        const u64 rest = input - term(chunk);
        u32 before = 0;
        u32 after = 0;
        while (before + 1 < length && rule.isSlime(rest + term(chunk - before - 1))) ++before;
        while (after + 1 < length && rule.isSlime(rest + term(chunk + after + 1))) ++after;
        for (u32 offset = length - 1 - after; offset <= before; ++offset) {
            const u64 start = chunk - offset;
            const auto lead = [&](u32 on) {
                return term(start + (offset + on) % length) - term(chunk);
            };
            if (start < positions()) found(Line{chunkAt(start), offset, {lead(1), lead(2)}});
        }
    }

    // A line of four or more reaches two chunks to one side of each of its cells. `terms` are those
    // of five chunks, with the input in the middle one.
    static constexpr u32 kReach = 2;
    HOST_DEVICE bool mayHaveLine(SlimeRule rule, u64 input, const u64* terms) const {
        const auto may = [&](u32 i) {
            return u32{mayBeSlime(rule, input + (terms[i] - terms[kReach]))};
        };
        return (u32{length < 2 * kReach} | (may(0) & may(1)) | (may(3) & may(4))) != 0;
    }
};

// Tests the seed that puts the input where the two lines cross. It is kept at its first gaining
// cell.
template <class Found>
HOST_DEVICE void checkCrossing(PatternView pattern, u64 input, Line row, Line column, Found found) {
    for (const u64 alongZ : column.leads)
        for (const u64 alongX : row.leads)
            if (!mayBeSlime(pattern.rule, input + alongX + alongZ)) return;
    const Cell crossing{i32(row.offset), i32(column.offset)};
    const Placement placed{pattern, {row.start, column.start}};
    const u64 seed = (input - termX(addWrapping(row.start, crossing.dx)) -
                      termZ(addWrapping(column.start, crossing.dz))) &
                     kSeedMask;
    if (!showsPattern(placed, seed)) return;
    const Cell first = pattern.cells[firstGainingCell(placed, seed)];
    if (first.dx == crossing.dx && first.dz == crossing.dz) found(Match{placed.at, seed});
}

}  // namespace slime
