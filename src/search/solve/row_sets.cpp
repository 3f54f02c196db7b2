#include "search/solve/row_sets.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <stdexcept>

namespace slime {
namespace {

// The base row is never read by stride. It gets the order in which its neighbours' runs move.
RowLayout layoutFor(u32 rowsFromBase) {
    const u32 stride = rowsFromBase == 0 ? kZSquareFactor : 2 * rowsFromBase * kZSquareFactor;
    const auto twos = u32(std::countr_zero(stride));
    return {stride >> twos, u32(inverseOf(stride >> twos)), twos};
}

// Without runs if the row is too far from the base row, or there is no room.
RowWindow windowAfter(const std::vector<FilterRow>& rows, i32 dz) {
    if (rows.empty()) return RowWindow::of(0, 0);
    const i64 distance = i64{dz} - rows.front().dz;
    const RowWindow& last = rows.back().window;
    if (last.runs == 0 || rows.size() > kEagerRows || 2 * std::abs(distance) > RowWindow::kMostRuns)
        return {};
    const RowWindow window = RowWindow::of(last.endWord(), i32(distance));
    return window.endWord() + kMostWordsAtATime <= kWindowWords ? window : RowWindow{};
}

void addRow(std::vector<FilterRow>& rows, const RootSieve& sieve, const SlimeRow& given) {
    const auto& [dz, dx] = given;
    const RowLayout layout = layoutFor(rows.empty() ? 0 : u32(dz) - u32(rows.front().dz));
    if (layout.twos > FilterRow::kMaxTwos) return;
    const u32 cellCount = std::min(u32(dx.size()), FilterRow::kMaxCells);
    FilterRow& row =
        rows.emplace_back(FilterRow{dz, layout, windowAfter(rows, dz), cellCount, {}, {}});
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

i64 rowsBetween(const SlimeRow& a, const SlimeRow& b) { return std::abs(i64{a.dz} - b.dz); }

// Of the fullest rows, the one with the most cells close by.
SlimeRow baseRowOf(const std::vector<SlimeRow>& rows) {
    return std::ranges::max(rows, {}, [&](const SlimeRow& row) {
        size_t close = 0;
        for (const SlimeRow& other : rows)
            close += rowsBetween(row, other) <= 2 ? other.dx.size() : 0;
        return std::pair(row.dx.size(), close);
    });
}

}  // namespace

std::vector<FilterRow> chooseFilterRows(const Pattern& pattern, SlimeRule rule) {
    std::vector<SlimeRow> given = pattern.slimeRows();
    const SlimeRow base = baseRowOf(given);
    const auto isFar = [&](const SlimeRow& row) {
        return 2 * rowsBetween(row, base) > RowWindow::kMostRuns;
    };
    // A row without cells allows everything.
    if (std::ranges::count(given, false, isFar) == 1)
        given.push_back({addWrapping(base.dz, 1), {}});
    std::ranges::sort(given, {}, [&](const SlimeRow& row) {
        return std::tuple(isFar(row), -std::ssize(row.dx), rowsBetween(row, base), row.dz);
    });

    std::vector<FilterRow> rows;
    for (const SlimeRow& row : given)
        if (cellsIn(rows) < kMaxFilterCells) addRow(rows, rootSieve(rule), row);
    return rows;
}

FilterRows viewOf(const std::vector<FilterRow>& rows, const Pattern& pattern) {
    if (rows.empty()) throw std::logic_error("this solver was not made for columns");
    const auto windows =
        u32(std::ranges::count_if(rows, [](const FilterRow& row) { return row.window.runs != 0; }));
    FilterRows view{rows.data(),
                    u32(rows.size()),
                    windows,
                    cellsIn(rows) == pattern.slime().size() ? cellsIn(rows) : 0,
                    {}};
    for (u32 k = 0; k < kEagerRows; ++k) view.eager[k] = rows[std::min(k + 1, windows - 1)].window;
    return view;
}

}  // namespace slime
