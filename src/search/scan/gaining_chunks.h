// The chunks of a known world that are slime only by the redraw: about 4,600 inside the border. A
// filter on first draws misses them, so they are listed, and the positions over them tested apart.
#pragma once

#include <array>

#include "core/pattern.h"
#include "search/gaining_inputs.h"
#include "search/scan/scan_area.h"

namespace slime {

// For one z, the term of x moves an input by less than 2^32 either way, and about three gaining
// inputs lie that near. The term's low 32 bits are one-to-one, so each of them names one x.
struct GainingTable {
    static constexpr u32 kBuckets = 1U << 16;
    static constexpr u32 kGuessBits = 11;

    // Ascending. Bucket b has those whose top 16 bits are b, and the starts go on round the end.
    std::array<u64, kGainingInputs> inputs;
    std::array<u32, kBuckets + 3> starts;
    // For a term's low bits: those of its x, and in the high half those of 1 / the slope there.
    std::array<u32, 1U << kGuessBits> guesses;

    // Each of Newton's steps gets kGuessBits more bits right.
    HOST_DEVICE i32 xWithTerm(u32 term) const {
        const u32 guess = guesses[term % (1U << kGuessBits)];
        u32 x = guess & 0xFFFF;
        for (u32 step = 0; step < 2; ++step) x -= (u32(termX(i32(x))) - term) * (guess >> 16);
        return i32(x);
    }

    // Calls `found` with each such chunk of one row that lies within `columns` of the outline's
    // corner.
    template <class Found>
    HOST_DEVICE void forEachInRow(const Scan& scan, u32 world, u32 row, u32 columns,
                                  Found found) const {
        const Position west = scan.cornerAt({world, 0, row});
        const u64 rest = scan.seeds[world] + termZ(west.z);
        const u32 bucket = (u32(rest >> 32) - 1) % kBuckets;
        for (u32 i = starts[bucket]; i < starts[bucket + 3]; ++i) {
            const u64 term = inputs[i < kGainingInputs ? i : i - kGainingInputs] - rest;
            const i32 x = xWithTerm(u32(term));
            const u32 column = u32(x) - u32(west.x);
            if (column < columns && ((termX(x) - term) & kSeedMask) == 0)
                found(Spot{world, column, row});
        }
    }
};

const GainingTable& gainingTable(SlimeRule rule);

// The chunks of each world in which to look for them.
struct GainingBand {
    u32 firstRow;
    u32 rows;
    u32 columns;

    static GainingBand under(const Outline& outline, u32 firstRow, u32 rows, BlockSize size) {
        return {firstRow, rows + size.height - 1, u32(outline.width()) + size.width - 1};
    }

    template <class Found>
    HOST_DEVICE void forEachInItem(const GainingTable& table, const Scan& scan, u64 item,
                                   Found found) const {
        table.forEachInRow(scan, u32(item / rows), firstRow + u32(item % rows), columns, found);
    }
};

// Tests the position that has the gaining chunk under this slime cell.
template <class Recorder>
HOST_DEVICE void checkGainingChunk(const Scan& scan, Spot chunk, u32 cell, Recorder& recorder) {
    const Cell offset = scan.pattern.cells[cell];
    const Spot spot{chunk.world, chunk.column - u32(offset.dx), chunk.row - u32(offset.dz)};
    if (scan.matchesGainingAt(spot, cell)) recorder.add(spot);
}

}  // namespace slime
