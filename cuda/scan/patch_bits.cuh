// A block holds one patch's bits in shared memory. A thread has one column, and all or some of its
// words. search/scan/patches.h has the arithmetic.
#pragma once

#include "scan/scan_stages.cuh"

namespace slime::gpu {

static_assert(kPatchColumns == kBlockThreads);

// The AND takes this many words of a column at a time, since neighbours share a load.
constexpr u32 kWordsAtOnce = 4;
using ColumnWords = std::array<u32, kWordsAtOnce>;

// In a narrow patch several threads share a column. A warp's lanes always have the same words.
struct ThreadShare {
    u32 column;
    u32 firstTurn;
    u32 turns;

    __device__ explicit ThreadShare(u32 chunkColumns) {
        const u32 shift = chunkColumns > 128 ? 8 : 6 + u32{chunkColumns > 64};
        column = threadIdx.x & ((1U << shift) - 1);
        firstTurn = threadIdx.x >> shift;
        turns = kBlockThreads >> shift;
    }
};

// `Row` is what all chunks of one row share.
template <class Row>
struct PatchMemory {
    // wordAt(row, rows) gives the word of the thread's column that starts at that row.
    template <class RowAt, class WordAt>
    __device__ void fill(const PatchGrid& grid, const Patch& patch, ThreadShare share, RowAt rowAt,
                         WordAt wordAt) {
        const u32 words = grid.chunkWords(patch);
        for (u32 row = threadIdx.x; row < 32 * words; row += kBlockThreads) rows[row] = rowAt(row);
        // This also waits until the last patch's bits have been read.
        __syncthreads();
        for (u32 word = share.firstTurn; word < words && share.column < grid.chunkColumns(patch);
             word += share.turns)
            bits[word * kPatchColumns + share.column] = wordAt(32 * word, &rows[32 * word]);
        __syncthreads();
    }

    alignas(16) Row rows[kPatchRows];
    u32 bits[kPatchBitWords];
};

// A cell's bits for the words of positions from `bits` on.
__device__ inline ColumnWords wordsUnder(const u32* bits, CellBits cell) {
    const u32* words = bits + cell.offset;
    ColumnWords under;
    for (u32 k = 0; k < kWordsAtOnce; ++k)
        under[k] = vendor::funnelShift(words[k * kPatchColumns], words[(k + 1) * kPatchColumns],
                                       cell.shift);
    return under;
}

__device__ inline bool anyIn(const ColumnWords& words) {
    u32 all = 0;
    for (const u32 word : words) all |= word;
    return all != 0;
}

}  // namespace slime::gpu
