#include "search/row_sets.h"

#include <algorithm>
#include <bit>
#include <map>

namespace slime {
namespace {

// A layout's cycles must be whole words, and this far from the base row they still are.
constexpr i64 kFarthestRow = 1023;

// The base row is never read by stride. It gets the order in which its neighbours' windows move.
RowLayout layoutFor(i64 rowsFromBase) {
    const u32 stride = rowsFromBase == 0 ? kZSquareFactor : 2 * u32(rowsFromBase) * kZSquareFactor;
    const auto twos = u32(std::countr_zero(stride));
    return {stride >> twos, u32(inverseOf(stride >> twos)), twos};
}

FilterRow makeRow(i32 dz, i32 baseDz, std::span<const i32> dx) {
    FilterRow row{
        dz, layoutFor(i64{dz} - baseDz), lesser(u32(dx.size()), FilterRow::kMaxCells), {}, {}};
    std::copy_n(dx.begin(), row.cellCount, row.dx.begin());
    const RootSieve& sieve = rootSieve();
    for (u32 bit = 0; bit < kRootCount; ++bit) {
        row.sieve[bit / 64] |= u64{sieve.allows(row.layout.valueAt(bit))} << bit % 64;
    }
    return row;
}

}  // namespace

std::vector<FilterRow> chooseFilterRows(const Pattern& pattern) {
    std::map<i32, std::vector<i32>> cellsByRow;
    for (const Cell cell : pattern.slime()) cellsByRow[cell.dz].push_back(cell.dx);
    std::vector<std::pair<i32, std::vector<i32>>> fullestFirst(cellsByRow.begin(),
                                                               cellsByRow.end());
    std::ranges::sort(fullestFirst, {}, [](const auto& row) {
        return std::pair(-std::ssize(row.second), row.first);
    });

    const i32 baseDz = fullestFirst.front().first;
    std::vector<FilterRow> rows;
    u32 cells = 0;
    for (const auto& [dz, dx] : fullestFirst) {
        if (cells >= kMaxFilterCells || std::abs(i64{dz} - baseDz) > kFarthestRow) continue;
        rows.push_back(makeRow(dz, baseDz, dx));
        cells += rows.back().cellCount;
    }
    return rows;
}

FilterRows viewOf(const std::vector<FilterRow>& rows, const Pattern& pattern) {
    u32 cells = 0;
    for (const FilterRow& row : rows) cells += row.cellCount;
    return {rows.data(), u32(rows.size()), cells == pattern.slime().size() ? cells : 0};
}

}  // namespace slime
