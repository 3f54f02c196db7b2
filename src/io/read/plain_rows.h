// The quick way through a long file: runs of lines that hold digits and nothing else.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/position.h"
#include "io/text/numbers.h"

namespace slime {

// What stands between x and z. A line of one seed has none.
constexpr char kNoDelimiter = 0;

// Of a line that is `seed`, or `x z` with one space, comma, semicolon or tab. Nothing for any
// other.
std::optional<char> plainDelimiterOf(std::string_view line);

struct PlainRun {
    size_t bytes = 0;
    u64 rows = 0;
};

// These take whole lines from the start of the text, up to the first that is not plain.
PlainRun readPlainPositions(std::string_view text, char delimiter, Units units, u64 mostRows,
                            std::vector<Position>& positions);
PlainRun readPlainSeeds(std::string_view text, u64 mostRows, std::vector<i64>& seeds);

}  // namespace slime
