// The positions that a device takes at one time, as a list or as columns of a region.
#pragma once

#include <vector>

#include "core/position.h"

namespace slime {

struct Batch {
    std::vector<Position> positions = {};
    std::vector<Column> columns = {};

    u32 size() const {
        return columns.empty() ? u32(positions.size())
                               : columns.back().first + columns.back().height;
    }

    Position at(u32 index) const {
        if (columns.empty()) return positions[index];
        const Column& column =
            columns[ownerOf(index, u32(columns.size()), [&](u32 i) { return columns[i].first; })];
        return column.at(index - column.first);
    }
};

}  // namespace slime
