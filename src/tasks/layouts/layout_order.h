// A *layout* says which of the chunks that count for a player are slime. Where only a few count,
// all layouts can be listed, the best first.
#pragma once

#include <queue>
#include <vector>

#include "search/best_seeds/engines.h"

namespace slime {

// A bit for each cell of a site, in the order of siteCellsOf.
using CellSet = u32;

struct Layout {
    CellSet slime;
    CellSet notSlime;
    // By x and then by z within the site. By chunks, there is only block 0.
    u32 block;
    u32 score;
};

class LayoutOrder {
public:
    // It takes up to 32 cells, and the blocks on which a player may stand.
    LayoutOrder(const ScoreTables& tables, const std::vector<u32>& blocks);

    std::optional<Layout> next();

    // Of those with the highest score for these slime chunks, the first.
    u32 bestBlockFor(CellSet slime) const;

private:
    struct Stand {
        u32 block;
        std::vector<u32> weights;
        // Those that count, the lightest first.
        std::vector<u32> cells;
        CellSet all;
    };

    // Of the cells that are not slime, the heaviest is the stand's number `passed - 1`.
    struct Waiting {
        u32 score;
        u32 stand;
        CellSet notSlime;
        u32 passed;

        auto operator<=>(const Waiting&) const = default;
    };

    std::vector<Stand> stands_;
    std::priority_queue<Waiting> waiting_;
};

}  // namespace slime
