// Tells the row of sums at the foot of a spreadsheet from a position.
#pragma once

#include "io/read/unnamed_columns.h"

namespace slime {

// Of rows that have no names. The sums must be too large to agree by accident.
bool endsWithSums(std::span<const Position> rows);

class TotalsRow {
public:
    // For each row of a table with a header, in turn. Throws BadText for one that is named like a
    // summary, but does not hold the sums.
    bool is(RowValues values, const ColumnChoice& columns, Wanted wanted);

private:
    u64 rows_ = 0;
    // They wrap.
    std::array<u64, 2> sums_{};
};

}  // namespace slime
