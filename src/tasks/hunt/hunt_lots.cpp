#include "tasks/hunt/hunt_lots.h"

#include <tuple>
#include <utility>

namespace slime {
namespace {

// Run directories depend on these figures.
constexpr u32 kDepths = 8;
constexpr u64 kWidestLot = 4096;

// Each is a quarter as long as all before it.
std::vector<Span> growingSpans(u64 count) {
    std::vector<Span> spans;
    for (u64 first = 0; first < count; first += spans.back().count)
        spans.push_back({first, std::min(first / 4 + 1, count - first)});
    return spans;
}

Span within(u64 number, u64 length, u64 end) {
    return {number * length, std::min(length, end - number * length)};
}

}  // namespace

HuntLots::HuntLots(u64 columns, u64 rows) : columns_(columns), rows_(rows) {
    for (u32 depth = 0; depth < kDepths; ++depth) {
        const u64 sites = u64{1} << 2 * (kDepths - 1 - depth);
        // A depth that cuts the grid no finer would only repeat the one before.
        if (depth + 1 < kDepths && sites / 4 >= columns * rows) continue;
        const u64 height =
            std::min(rows, divideRoundingUp(sites, std::min(columns, kWidestLot >> depth)));
        const u64 width = std::min(columns, sites / height);
        for (const Span across : growingSpans(divideRoundingUp(columns, width)))
            for (const Span down : growingSpans(divideRoundingUp(rows, height)))
                blocks_.push_back(
                    {width, height, across, down,
                     (across.first + across.count) * (down.first + down.count) << 2 * depth});
    }
    std::ranges::sort(blocks_, {}, [](const Block& block) {
        return std::tuple(block.rank, ~block.lotWidth, ~block.lotHeight, block.rows.first,
                          block.columns.first);
    });
    for (Block& block : blocks_)
        block.firstLot = std::exchange(count_, count_ + block.columns.count * block.rows.count);
}

Lot HuntLots::at(u64 number) const {
    const Block& block =
        blocks_[ownerOf(number, u32(blocks_.size()), [&](u32 i) { return blocks_[i].firstLot; })];
    number -= block.firstLot;
    return {within(block.columns.first + number % block.columns.count, block.lotWidth, columns_),
            within(block.rows.first + number / block.columns.count, block.lotHeight, rows_)};
}

}  // namespace slime
