#include "tasks/layouts/layout_order.h"

#include <algorithm>
#include <numeric>

namespace slime {

LayoutOrder::LayoutOrder(const ScoreTables& tables, const std::vector<u32>& blocks) {
    const std::vector<SiteCell> cells = siteCellsOf(tables);
    for (const u32 block : blocks) {
        Stand stand{block, std::vector<u32>(cells.size(), 1), {}, 0};
        for (u32 cell = 0; cell < cells.size(); ++cell) {
            if (tables.byBlocks)
                stand.weights[cell] =
                    tables.overlaps.at(tables.chunkAt(cells[cell].offset)).of(block);
            if (stand.weights[cell] == 0) continue;
            stand.cells.push_back(cell);
            stand.all |= 1U << cell;
        }
        std::ranges::sort(stand.cells, {}, [&](u32 cell) { return stand.weights[cell]; });
        waiting_.push(
            {std::reduce(stand.weights.begin(), stand.weights.end()), u32(stands_.size()), 0, 0});
        stands_.push_back(std::move(stand));
    }
}

// Each set has one parent, which is no heavier: it lacks the set's heaviest cell, or has the next
// lighter one in its place.
std::optional<Layout> LayoutOrder::next() {
    if (waiting_.empty()) return std::nullopt;
    const auto [score, number, notSlime, passed] = waiting_.top();
    waiting_.pop();
    const Stand& stand = stands_[number];
    if (passed < stand.cells.size()) {
        const u32 cell = stand.cells[passed];
        const Waiting more{score - stand.weights[cell], number, notSlime | 1U << cell, passed + 1};
        waiting_.push(more);
        if (passed != 0) {
            const u32 before = stand.cells[passed - 1];
            waiting_.push({more.score + stand.weights[before], number, more.notSlime ^ 1U << before,
                           more.passed});
        }
    }
    return Layout{stand.all & ~notSlime, notSlime, stand.block, score};
}

u32 LayoutOrder::bestBlockFor(CellSet slime) const {
    const auto scoreOf = [&](const Stand& stand) {
        u32 score = 0;
        for (CellSet left = slime; left != 0; left &= left - 1)
            score += stand.weights[lowestBit(left)];
        return score;
    };
    const Stand* best = nullptr;
    u32 highest = 0;
    for (const Stand& stand : stands_) {
        const u32 score = scoreOf(stand);
        if (best == nullptr || score > highest) std::tie(best, highest) = std::pair(&stand, score);
    }
    return best == nullptr ? 0 : best->block;
}

}  // namespace slime
