#include "io/read/totals_row.h"

#include <algorithm>

#include "io/text/messages.h"

namespace slime {
namespace {

bool namesSummary(std::string_view value) {
    constexpr std::array<std::string_view, 10> kNames = {
        "total",   "totals", "subtotal", "grandtotal", "sum",
        "average", "avg",    "mean",     "median",     "count"};
    return value.size() <= 16 && !hasDigit(value) &&
           std::ranges::count(kNames, plainName(value)) != 0;
}

}  // namespace

bool endsWithSums(std::span<const Position> rows) {
    constexpr size_t kFewestRows = 9;
    constexpr i64 kLeastSums = 100;
    if (rows.size() < kFewestRows) return false;
    i64 x = 0;
    i64 z = 0;
    for (const Position row : rows.first(rows.size() - 1)) {
        x += row.x;
        z += row.z;
    }
    return x == rows.back().x && z == rows.back().z && x != 0 && z != 0 &&
           std::abs(x) + std::abs(z) >= kLeastSums;
}

bool TotalsRow::is(RowValues values, const ColumnChoice& columns, Wanted wanted) {
    // After so many rows, sums that agree are no accident, whatever the row is called.
    constexpr u64 kEnoughRows = 5;
    const bool hasPosition = wanted != Wanted::seeds;
    const size_t ownColumns = hasPosition ? 2 : 1;
    // A header that recurs is no row.
    if (values.size() <= ownColumns || !std::ranges::any_of(values, hasDigit)) return false;
    const auto label = std::ranges::find_if(values, namesSummary);
    const bool isNamed = label != values.end();
    std::array<u64, 2> own{};
    if (hasPosition)
        own = {u64(asInteger(values[columns.x]).value_or(0)),
               u64(asInteger(values[columns.z]).value_or(0))};
    if (own == sums_ && own[0] != 0 && own[1] != 0 &&
        (isNamed || (rows_ >= kEnoughRows && !isInteger(values[0]))))
        return true;
    if (isNamed)
        fail<BadText>("the row {} looks like a summary of those above: remove it, or rename it",
                      quote(unwrapped(*label)));
    ++rows_;
    sums_ = {sums_[0] + own[0], sums_[1] + own[1]};
    return false;
}

}  // namespace slime
