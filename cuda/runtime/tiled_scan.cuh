// A prefix sum over a list whose length only the device knows. Each item counts some outputs, and
// the sum gives them their offsets.
//
// One kernel cuts the list into *tiles*, and each of its blocks scans one. There are no more tiles
// than a block has threads, so each block of the next kernel scans the tiles' sums for itself. That
// takes no launch of its own, and no block waits for another.
#pragma once

#include "core/position.h"
#include "runtime/buffer.cuh"
#include "runtime/threads.cuh"

namespace slime::gpu {

constexpr u32 kMostTiles = kBlockThreads;

struct Tiling {
    __device__ explicit Tiling(u32 itemCount)
        : items(itemCount),
          length(kBlockThreads * (itemCount / (kMostTiles * kBlockThreads) + 1)),
          count(u32(divideRoundingUp(itemCount, length))) {}

    __device__ u32 itemsIn(u32 tile) const { return std::min(length, items - tile * length); }

    u32 items;
    u32 length;
    u32 count;
};

struct TiledScan {
    // For a list of at most so many items.
    static TiledScan in(Buffer<u64>& buffer, u64 items) {
        u64* memory = buffer.reserveAmply(kMostTiles + items);
        return {memory, memory + kMostTiles};
    }

    // The kernel that scans them needs so many blocks.
    static u32 blocksFor(u64 items) {
        return u32(std::min<u64>(items / kBlockThreads + 1, kMostTiles));
    }

    // Every thread of the kernel makes this call.
    template <class CountOf>
    __device__ void scan(u32 items, CountOf countOf) const {
        const Tiling tiling(items);
        if (blockIdx.x >= tiling.count) return;
        u64 sum = 0;
        for (u32 i = threadIdx.x; i - threadIdx.x < tiling.itemsIn(blockIdx.x);
             i += kBlockThreads) {
            const bool isItem = i < tiling.itemsIn(blockIdx.x);
            const u32 item = blockIdx.x * tiling.length + i;
            const auto [before, total] = vendor::scanBlock(isItem ? countOf(item) : 0);
            if (isItem) offsetsInTile[item] = sum + before;
            sum += total;
        }
        if (threadIdx.x == 0) tileSums[blockIdx.x] = sum;
    }

    u64* tileSums;
    u64* offsetsInTile;
};

// Shared memory for the offsets of one scan.
using TileOffsets = std::array<u64, kMostTiles>;

// A finished scan, as a later kernel reads it.
class Offsets {
public:
    struct Source {
        u32 item;
        // Among that item's outputs.
        u64 rank;
    };

    // Waits for the whole block.
    __device__ Offsets(TiledScan scan, u32 items, TileOffsets& tileOffsets)
        : tiling_(items), ofTile_(tileOffsets.data()), inTile_(scan.offsetsInTile) {
        const auto [before, total] =
            vendor::scanBlock(threadIdx.x < tiling_.count ? scan.tileSums[threadIdx.x] : 0);
        tileOffsets[threadIdx.x] = before;
        total_ = total;
        __syncthreads();
    }

    __device__ u64 total() const { return total_; }
    __device__ u64 of(u32 item) const { return ofTile_[item / tiling_.length] + inTile_[item]; }

    // The search that lets each thread take one output, however unevenly the items count.
    __device__ Source sourceOf(u64 output) const {
        const u32 tile = ownerOf(output, tiling_.count, [&](u32 i) { return ofTile_[i]; });
        const u64* offsets = inTile_ + tile * tiling_.length;
        const u64 inTile = output - ofTile_[tile];
        const u32 item = ownerOf(inTile, tiling_.itemsIn(tile), [&](u32 i) { return offsets[i]; });
        return {tile * tiling_.length + item, inTile - offsets[item]};
    }

private:
    Tiling tiling_;
    const u64* ofTile_;
    const u64* inTile_;
    u64 total_;
};

}  // namespace slime::gpu
