// Which chunks around a position must be slime, and which must not.
#pragma once

#include <span>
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
    Pattern(std::span<const Cell> slime, std::span<const Cell> notSlime);

    std::span<const Cell> cells() const { return cells_; }
    std::span<const Cell> slime() const { return cells().first(slimeCount_); }
    std::span<const Cell> notSlime() const { return cells().subspan(slimeCount_); }

    // 0 x 0 unless the slime cells fill a rectangle from the corner, and nothing else is asked.
    BlockSize solidBlock() const;

private:
    std::vector<Cell> cells_;
    u32 slimeCount_;
};

}  // namespace slime
