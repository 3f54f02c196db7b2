#include "search/solve/cell_grid.h"

#include <algorithm>
#include <span>

namespace slime {
namespace {

// The rows that have a slime cell in each of the columns.
CellGrid gridOver(std::span<const i32> columns, const std::vector<SlimeRow>& rows) {
    CellGrid grid{u32(columns.size()), 0, {}, {}, false};
    std::ranges::copy(columns, grid.dx.begin());
    for (const SlimeRow& row : rows)
        if (grid.height < CellGrid::kLongestSide && std::ranges::includes(row.dx, columns))
            grid.dz[grid.height++] = row.dz;
    return grid;
}

}  // namespace

// It tries every stretch of each row's cells as the columns.
CellGrid CellGrid::of(const Pattern& pattern) {
    const std::vector<SlimeRow> rows = pattern.slimeRows();
    CellGrid best{};
    for (const SlimeRow& row : rows) {
        for (std::span<const i32> rest = row.dx; !rest.empty(); rest = rest.subspan(1)) {
            for (size_t width = std::min<size_t>(rest.size(), kLongestSide);
                 width * std::min<size_t>(rows.size(), kLongestSide) >
                 size_t{best.width} * best.height;
                 --width) {
                const CellGrid grid = gridOver(rest.first(width), rows);
                if (grid.width * grid.height > best.width * best.height) best = grid;
            }
        }
    }
    best.isWhole = size_t{best.width} * best.height == pattern.slime().size();
    return best;
}

}  // namespace slime
