// Lines up a table's cells.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace slime {

struct TableColumn {
    // The first is its name.
    std::vector<std::string> cells = {};
    bool isFlushLeft = false;
    // If the table is too wide, the columns with the highest go first, and those with 0 never.
    int expendability = 0;
};

std::string alignedTable(std::vector<TableColumn> columns, std::optional<size_t> mostWidth);

}  // namespace slime
