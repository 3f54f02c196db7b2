// What the columns of a table without a header may be, and when that is too uncertain to go on.
#pragma once

#include <span>

#include "io/read/position_reader.h"

namespace slime {

using RowValues = std::span<const std::string_view>;

bool isThreeDigits(std::string_view value);
bool couldBeCoordinate(std::string_view value);

// In a row that is read for its seeds alone. Nothing if every value is a seed. Throws BadText.
std::optional<size_t> guessSeedColumn(RowValues values, bool spaced);

// For a row of positions that was refused: which --columns would read it, or else nothing.
std::string columnsAdvice(RowValues values);

// Counts the rows of each shape, so that an odd row or two do not decide what a file is.
class UnnamedColumns {
public:
    // `row` is its place in the list. Throws BadText.
    void tally(RowValues values, char delimiter, size_t row);

    // The last `rows` of the list were read as x, z and the rest. Corrects that where it is plainly
    // wrong, and says what the columns are taken for. Throws BadText.
    std::optional<std::string> settle(PositionList& list, size_t rows, Units units) const;

private:
    bool isUsual(u64 rows) const;

    size_t firstWidth_ = 0;
    bool widthsDiffer_ = false;
    bool sawGroupOfThreeDigits_ = false;
    // The rest is about rows of more than two values.
    u64 wideRows_ = 0;
    u64 likeXyz_ = 0;
    bool thirdIsSigned_ = false;
    u64 likeThousands_ = 0;
    u64 flaggedSlime_ = 0;
    std::vector<size_t> flaggedNotSlime_;
    std::vector<Position> chunksAfterRegions_;
};

}  // namespace slime
