// Which chunks around a position must be slime, and which must not.
#pragma once

#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "math/integers.h"

namespace slime {

constexpr u32 kMaxCells = 64 * 64;

struct Cell {
    i32 dx;
    i32 dz;

    bool operator==(const Cell&) const = default;
};

struct BlockSize {
    u32 width;
    u32 height;
};

class Pattern {
public:
    // Needs at least one slime cell and at most kMaxCells in all. The first slime cell stays first.
    Pattern(std::span<const Cell> slime, std::span<const Cell> notSlime)
        : slimeCount_(u32(slime.size())) {
        if (slime.empty() || slime.size() + notSlime.size() > kMaxCells) {
            throw std::invalid_argument("a pattern needs a slime cell, and at most " +
                                        std::to_string(kMaxCells) + " cells");
        }
        // Cells of one row or column have related draws. Scattered ones reject a seed sooner.
        size_t stride = slime.size() * 2 / 7;
        while (std::gcd(stride, slime.size()) != 1) ++stride;
        for (size_t i = 0; i < slime.size(); ++i)
            cells_.push_back(slime[i * stride % slime.size()]);
        cells_.insert(cells_.end(), notSlime.begin(), notSlime.end());
    }

    std::span<const Cell> cells() const { return cells_; }
    std::span<const Cell> slime() const { return cells().first(slimeCount_); }
    std::span<const Cell> notSlime() const { return cells().subspan(slimeCount_); }

    // 0 x 0 unless the slime cells fill a rectangle from the corner, and nothing else is asked.
    BlockSize solidBlock() const {
        if (!notSlime().empty()) return {};
        BlockSize block{};
        for (const auto [dx, dz] : cells_) {
            if (dx < 0 || dz < 0) return {};
            block = {std::max(block.width, u32(dx) + 1), std::max(block.height, u32(dz) + 1)};
        }
        return u64{block.width} * block.height == cells_.size() ? block : BlockSize{};
    }

private:
    std::vector<Cell> cells_;
    u32 slimeCount_;
};

}  // namespace slime
