// The tiled scan alone, at the lengths where its tiles change.
#include "runtime/tiled_scan.cuh"

#include <random>

#include "support/catch.h"

namespace slime::gpu {
namespace {

KERNEL void scanCounts(const u64* counts, u32 items, TiledScan scan) {
    scan.scan(items, [&](u32 item) { return counts[item]; });
}

// Asks for the first and the last output of each item.
KERNEL void countWrongAnswers(const u64* offsets, u32 items, TiledScan scan, u32* wrong) {
    __shared__ TileOffsets tiles;
    const Offsets found(scan, items, tiles);
    *wrong += u32{found.total() != offsets[items]};
    for (auto item = u32(firstThreadItem()); item < items; item += u32(threadStride())) {
        *wrong += u32{found.of(item) != offsets[item]};
        if (offsets[item] == offsets[item + 1]) continue;
        for (const u64 output : {offsets[item], offsets[item + 1] - 1}) {
            const auto [owner, rank] = found.sourceOf(output);
            *wrong += u32{owner != item || rank != output - offsets[item]};
        }
    }
}

TEST_CASE("a tiled scan gives each output its offset and its source, past 32 bits too") {
    const u32 items = GENERATE(0, 1, 255, 256, 257, 65'535, 65'536, 65'537, 131'071, 131'073);
    std::mt19937_64 random(items);
    std::vector<u64> counts(items + 1);
    // Whole tiles count nothing.
    for (u32 item = 0; item < items; ++item)
        if (item / 700 % 3 != 1 && random() % 2 == 0)
            counts[item] = random() >> (30 + random() % 34);
    std::vector<u64> offsets(items + 1);
    std::exclusive_scan(counts.begin(), counts.end(), offsets.begin(), u64{0});

    const vendor::Stream stream;
    Buffer<u64> memory;
    const TiledScan scan = TiledScan::in(memory, items);
    u32 wrong = 0;
    stream.launch<scanCounts>(TiledScan::blocksFor(items), kBlockThreads, counts.data(), items,
                              scan);
    stream.launch<countWrongAnswers>(2, kBlockThreads, offsets.data(), items, scan, &wrong);
    CAPTURE(items);
    CHECK(wrong == 0);
}

}  // namespace
}  // namespace slime::gpu
