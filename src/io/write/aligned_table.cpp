#include "io/write/aligned_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace slime {
namespace {

constexpr std::string_view kColumnGap = "  ";

std::vector<size_t> widthsOf(const std::vector<TableColumn>& columns) {
    std::vector<size_t> widths(columns.size());
    std::ranges::transform(columns, widths.begin(), [](const TableColumn& column) {
        return std::ranges::max_element(column.cells, {}, &std::string::size)->size();
    });
    return widths;
}

size_t lineWidthOf(const std::vector<size_t>& widths) {
    return std::reduce(widths.begin(), widths.end()) + kColumnGap.size() * (widths.size() - 1);
}

}  // namespace

std::string alignedTable(std::vector<TableColumn> columns, std::optional<size_t> mostWidth) {
    while (mostWidth && lineWidthOf(widthsOf(columns)) > *mostWidth) {
        const auto first = std::ranges::max_element(columns, {}, &TableColumn::expendability);
        if (first->expendability == 0) break;
        columns.erase(first);
    }
    const std::vector<size_t> widths = widthsOf(columns);
    std::string text;
    for (size_t row = 0; row < columns.front().cells.size(); ++row) {
        for (size_t i = 0; i < columns.size(); ++i) {
            const std::string& cell = columns[i].cells[row];
            text += columns[i].isFlushLeft ? fmt::format("{:<{}}", cell, widths[i])
                                           : fmt::format("{:>{}}", cell, widths[i]);
            text += kColumnGap;
        }
        text.resize(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace slime
