#include "search/best_seeds/rich_roots.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace slime {

std::vector<u32> RichRoots::at(Position site) const {
    std::vector<u16> evens(kHalfOfRoots);
    for (const SiteCell& cell : cells_) {
        const u8* isEven = &isEven_[rootOf(CellTerm::of(site, cell).bits)];
        std::ranges::transform(evens, std::span(isEven, evens.size()), evens.begin(),
                               [](u16 count, u8 more) { return u16(count + more); });
    }
    const auto oddsOf = [&](u32 root) {
        return root < kHalfOfRoots ? cells_.size() - evens[root] : evens[root - kHalfOfRoots];
    };
    std::vector<u32> next(cells_.size() + 1);
    for (u32 root = 0; root < kRootCount; ++root) ++next[oddsOf(root)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    std::vector<u32> roots(kRootCount);
    for (u32 root = 0; root < kRootCount; ++root) roots[next[oddsOf(root)]++] = root;
    return roots;
}

}  // namespace slime
