#include "core/pattern.h"

#include <numeric>
#include <stdexcept>
#include <string>

namespace slime {

Pattern::Pattern(std::span<const Cell> slime, std::span<const Cell> notSlime)
    : slimeCount_(u32(slime.size())) {
    if (slime.empty() || slime.size() + notSlime.size() > kMaxCells) {
        throw std::invalid_argument("a pattern needs a slime cell, and at most " +
                                    std::to_string(kMaxCells) + " cells");
    }
    // Cells of one row or column have related draws. Scattered ones reject a seed sooner.
    size_t stride = slime.size() * 2 / 7;
    while (std::gcd(stride, slime.size()) != 1) ++stride;
    for (size_t i = 0; i < slime.size(); ++i) cells_.push_back(slime[i * stride % slime.size()]);
    cells_.insert(cells_.end(), notSlime.begin(), notSlime.end());
}

BlockSize Pattern::solidBlock() const {
    if (!notSlime().empty()) return {};
    BlockSize block{};
    for (const auto [dx, dz] : cells_) {
        if (dx < 0 || dz < 0) return {};
        block = {std::max(block.width, u32(dx) + 1), std::max(block.height, u32(dz) + 1)};
    }
    return u64{block.width} * block.height == cells_.size() ? block : BlockSize{};
}

}  // namespace slime
