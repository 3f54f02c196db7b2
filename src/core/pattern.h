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

struct SlimeRow {
    i32 dz;
    // Ascending.
    std::vector<i32> dx;
};

class Pattern {
public:
    // Needs from one cell to kMaxCells, and for a search over all seeds a slime cell. The first
    // slime cell stays first.
    Pattern(std::span<const Cell> slime, std::span<const Cell> notSlime)
        : slimeCount_(u32(slime.size())) {
        if (slime.size() + notSlime.size() == 0 || slime.size() + notSlime.size() > kMaxCells) {
            throw std::invalid_argument("a pattern needs a cell, and at most " +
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

    // From north to south.
    std::vector<SlimeRow> slimeRows() const {
        std::vector<Cell> sorted(slime().begin(), slime().end());
        std::ranges::sort(sorted, {}, [](Cell cell) { return std::pair(cell.dz, cell.dx); });
        std::vector<SlimeRow> rows;
        for (const auto [dx, dz] : sorted) {
            if (rows.empty() || rows.back().dz != dz) rows.push_back({dz, {}});
            rows.back().dx.push_back(dx);
        }
        return rows;
    }

    // From the corner to the furthest cells, none of which may lie west or north of it.
    BlockSize size() const {
        BlockSize size{};
        for (const auto [dx, dz] : cells_)
            size = {std::max(size.width, u32(dx) + 1), std::max(size.height, u32(dz) + 1)};
        return size;
    }

    // 0 x 0 unless the slime cells fill a rectangle from the corner, and nothing else is asked.
    BlockSize solidBlock() const {
        const auto isOutside = [](Cell cell) { return cell.dx < 0 || cell.dz < 0; };
        if (!notSlime().empty() || std::ranges::any_of(cells_, isOutside)) return {};
        const BlockSize block = size();
        return u64{block.width} * block.height == cells_.size() ? block : BlockSize{};
    }

private:
    std::vector<Cell> cells_;
    u32 slimeCount_;
};

}  // namespace slime
