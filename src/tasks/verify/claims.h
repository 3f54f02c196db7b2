// Which pattern each row of a list claims.
#pragma once

#include "io/read/pattern_reader.h"
#include "io/read/position_reader.h"

namespace slime {

struct Claims {
    // Each is claimed by some row, except in a list without rows.
    std::vector<DrawnPattern> patterns;
    // Empty if there is only one.
    std::vector<u32> patternOfRow = {};
    std::vector<std::string> notes = {};

    size_t of(size_t row) const { return patternOfRow.empty() ? 0 : patternOfRow[row]; }
    // For a message.
    std::string name() const;
};

// A row claims the pattern in its own column, or else `usual`. If the user asked for that one, the
// column can only turn or flip it. A row that is marked as not slime claims just that of its chunk.
Claims claimsOf(const PositionList& list, const DrawnPattern& usual, bool wasAskedFor);

}  // namespace slime
