#include "tasks/solve/solve_plan.h"

#include <algorithm>
#include <array>

#include "search/census/row_join.h"
#include "search/solve/plain_steps.h"

namespace slime {
namespace {

// By the number of slime cells, for some hundredths of a second on two cores. Units this short
// spread a busy x over many shards, and a device takes many at a time.
constexpr std::array<u8, 26> kPositionsPerUnitLog2 = {
    0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13};

// So that a batch can number its positions in 32 bits.
constexpr size_t kMostTallColumns = 512;

}  // namespace

bool isCensus(const Pattern& pattern, const Where& where) {
    return where.region() != nullptr && where.region()->height() >= kShortestCensus &&
           isJoinable(pattern);
}

Plan::Plan(const Pattern& pattern, const Where& where) : where_(where) {
    outline_.isCensus = isCensus(pattern, where);
    outline_.positions = where.size();
    if (outline_.isCensus) {
        outline_.units = u32(std::min<u64>(where.region()->width(), kXClassCount)) + kRedrawUnits;
        outline_.firstX = where.region()->northWest().x;
        return;
    }
    const size_t cells = std::min(pattern.slime().size(), kPositionsPerUnitLog2.size() - 1);
    outline_.positionsPerUnit =
        std::max(u64{1} << kPositionsPerUnitLog2[cells], divideRoundingUp(where.size(), kMaxUnits));
    outline_.units = u32(divideRoundingUp(where.size(), outline_.positionsPerUnit));
}

std::vector<Span> Plan::spansOf(u32 unit) const {
    if (!outline_.isCensus) {
        const u64 first = unit * outline_.positionsPerUnit;
        return {{first, std::min(outline_.positionsPerUnit, outline_.positions - first)}};
    }
    std::vector<Span> spans;
    if (outline_.isRedrawUnit(unit)) return spans;
    const Region& region = *where_.region();
    for (u64 column = unit; column < region.width(); column += kXClassCount)
        spans.push_back(region.spanOf(column));
    return spans;
}

std::vector<Stretch> Plan::tallStretchesOf(u32 unit) const {
    const bool fitsOneBand = where_.region()->height() <= kBandHeight;
    std::vector<Stretch> stretches;
    for (const Span span : spansOf(unit)) {
        for (u64 row = 0; row < span.count; row += kBandHeight) {
            if (stretches.empty() || !fitsOneBand ||
                stretches.back().columns.size() == kMostTallColumns)
                stretches.emplace_back();
            Stretch& stretch = stretches.back();
            stretch.columns.push_back({where_.at(span.first + row),
                                       u32(std::min<u64>(span.count - row, kBandHeight)),
                                       stretch.size()});
        }
    }
    return stretches;
}

RedrawBatch Plan::redrawsOf(u32 unit) const {
    const std::span<const u64> inputs = plain::gainingInputs();
    const u32 slice = unit + kRedrawUnits - outline_.units;
    const size_t begin = inputs.size() * slice / kRedrawUnits;
    const size_t end = inputs.size() * (slice + 1) / kRedrawUnits;
    return {inputs.subspan(begin, end - begin), where_.region()->northWest(),
            where_.region()->southEast()};
}

}  // namespace slime
