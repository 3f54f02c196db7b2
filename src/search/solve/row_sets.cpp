#include "search/solve/row_sets.h"

#include <algorithm>
#include <bit>
#include <map>
#include <stdexcept>

namespace slime {
namespace {

// The base row is never read by stride. It gets the order in which its neighbours' runs move.
RowLayout layoutFor(u32 rowsFromBase) {
    const u32 stride = rowsFromBase == 0 ? kZSquareFactor : 2 * rowsFromBase * kZSquareFactor;
    const auto twos = u32(std::countr_zero(stride));
    return {stride >> twos, u32(inverseOf(stride >> twos)), twos};
}

void addRow(std::vector<FilterRow>& rows, const RootSieve& sieve, i32 dz, std::span<const i32> dx) {
    const RowLayout layout = layoutFor(rows.empty() ? 0 : u32(dz) - u32(rows.front().dz));
    if (layout.twos > FilterRow::kMaxTwos) return;
    const u32 firstWord = rows.empty() ? 0 : rows.back().firstWord + rows.back().layout.wordCount();
    const u32 cellCount = std::min(u32(dx.size()), FilterRow::kMaxCells);
    FilterRow& row = rows.emplace_back(FilterRow{dz, layout, firstWord, cellCount, {}, {}});
    std::copy_n(dx.begin(), cellCount, row.dx.begin());

    for (u32 word = 0; word < layout.wordCount(); ++word) {
        const u32 first = layout.valueAt(word, 0);
        for (u32 bit = 0; bit < 64; ++bit)
            row.sieve[word] |= u64{sieve.allows(first + (bit * layout.odd << layout.twos))} << bit;
    }
}

u32 cellsIn(const std::vector<FilterRow>& rows) {
    u32 cells = 0;
    for (const FilterRow& row : rows) cells += row.cellCount;
    return cells;
}

}  // namespace

std::vector<FilterRow> chooseFilterRows(const Pattern& pattern, SlimeRule rule) {
    std::map<i32, std::vector<i32>> cellsByRow;
    for (const Cell cell : pattern.slime()) cellsByRow[cell.dz].push_back(cell.dx);
    std::vector<std::pair<i32, std::vector<i32>>> fullestFirst(cellsByRow.begin(),
                                                               cellsByRow.end());
    std::ranges::sort(fullestFirst, {}, [](const auto& row) {
        return std::pair(-std::ssize(row.second), row.first);
    });

    std::vector<FilterRow> rows;
    for (const auto& [dz, dx] : fullestFirst)
        if (cellsIn(rows) < kMaxFilterCells) addRow(rows, rootSieve(rule), dz, dx);
    // A row without cells allows everything.
    if (rows.size() == 1) addRow(rows, rootSieve(rule), addWrapping(rows.front().dz, 1), {});
    return rows;
}

FilterRows viewOf(const std::vector<FilterRow>& rows, const Pattern& pattern) {
    if (rows.empty()) throw std::logic_error("this solver was not made for columns");
    return {rows.data(), u32(rows.size()), rows.back().firstWord + rows.back().layout.wordCount(),
            cellsIn(rows) == pattern.slime().size() ? cellsIn(rows) : 0};
}

}  // namespace slime
