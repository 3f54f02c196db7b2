// A root is *rich* at a site if many of its cells are even there, since only those can be slime.
#pragma once

#include <vector>

#include "search/best_seeds/even_counts.h"

namespace slime {

class RichRoots {
public:
    RichRoots(std::vector<SiteCell> cells, SlimeRule rule)
        : cells_(std::move(cells)), isEven_(kRootCount + kHalfOfRoots) {
        for (u32 input = 0; input < isEven_.size(); ++input)
            isEven_[input] = u8{rule.isEven(input)};
    }

    // Every root, the richest first, and equal ones in ascending order.
    std::vector<u32> at(Position site) const;

private:
    std::vector<SiteCell> cells_;
    std::vector<u8> isEven_;
};

}  // namespace slime
