#include "io/read/unnamed_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace slime {
namespace {

constexpr const char* kThousands =
    "the numbers look as if they had thousands separators: remove them, or confirm with --columns "
    "1,2";

std::optional<i64> wholePartOf(std::string_view value) {
    value = unwrapped(value);
    return asInteger(value.substr(0, value.find('.')));
}

bool couldBeXyz(RowValues values) {
    constexpr i64 kLowestY = -64;
    constexpr i64 kHighestY = 320;
    constexpr i64 kFarthestBlock = 30'000'000;
    const std::optional<i64> y = wholePartOf(values[1]);
    const std::optional<i64> z = wholePartOf(values[2]);
    return y && z && *y >= kLowestY && *y <= kHighestY && *z >= -kFarthestBlock &&
           *z <= kFarthestBlock;
}

// Such as 1,200,-3,400.
bool couldBeTwoGroupedNumbers(RowValues values) {
    const auto isShort = [](std::string_view value) {
        const std::optional<i64> number = wholePartOf(value);
        return number && *number > -1000 && *number < 1000;
    };
    const auto isGroup = [](std::string_view value) {
        return isThreeDigits(value.substr(0, value.find('.')));
    };
    return std::ranges::all_of(values, isShort) &&
           std::ranges::count_if(values.subspan(1), isGroup) + 2 >= std::ssize(values);
}

// As MCA Selector writes it: the region's x and z, and then the chunk's.
std::optional<Position> chunkAfterRegion(RowValues values) {
    if (values.size() != 4 || !std::ranges::all_of(values, couldBeCoordinate)) return std::nullopt;
    const Position chunk{i32(parseInteger(values[2])), i32(parseInteger(values[3]))};
    if (asInteger(values[0]) != chunk.x >> 5 || asInteger(values[1]) != chunk.z >> 5)
        return std::nullopt;
    return chunk;
}

}  // namespace

bool isThreeDigits(std::string_view value) {
    return value.size() == 3 && value.find_first_not_of("0123456789") == std::string_view::npos;
}

bool couldBeCoordinate(std::string_view value) {
    const std::optional<i64> number = asInteger(value);
    return number && std::in_range<i32>(*number);
}

std::optional<size_t> guessSeedColumn(RowValues values, bool spaced) {
    const auto hasPositionAt = [&](size_t column) {
        return values.size() >= 3 && couldBeCoordinate(values[column]) &&
               couldBeCoordinate(values[column + 1]);
    };
    if (isThreeDigits(values[1]) && couldBeCoordinate(values[0]) && values[0].size() <= 4 &&
        std::ranges::all_of(values.subspan(2), isThreeDigits)) {
        throw BadText(
            "the row looks like one number with thousands separators: write plain digits, or "
            "name the seed's column with --columns");
    }
    // Such as 1,03587E+13.
    if (!spaced && values.size() == 2 && looksNumeric(values[1])) parseInteger(values[1]);
    if (hasPositionAt(0)) {
        if (!spaced || (values.size() == 3 && !couldBeCoordinate(values[2]))) return 2;
        if (values.size() > 3) return std::nullopt;
    } else if (hasPositionAt(1) || (looksNumeric(values[0]) && !looksNumeric(values[1]))) {
        return 0;
    } else if (looksNumeric(values[0]) &&
               (spaced || std::ranges::none_of(values, couldBeCoordinate))) {
        return std::nullopt;
    }
    throw BadText(
        "it is not clear which values are seeds: write one a line, add a header, or name the "
        "column with --columns");
}

std::string columnsAdvice(RowValues values) {
    std::vector<size_t> columns;
    for (size_t i = 0; i < values.size(); ++i)
        if (const std::optional<i64> whole = wholePartOf(values[i]);
            whole && std::in_range<i32>(*whole))
            columns.push_back(i + 1);
    if (columns.size() < 2 || columns[1] == 2) return "";
    const bool isXyz = columns.size() == 3 && couldBeXyz(values.subspan(columns[0] - 1));
    return fmt::format("; if x and z are columns {0} and {1}, add --columns {0},{1}", columns[0],
                       columns[isXyz ? 2 : 1]);
}

void UnnamedColumns::tally(RowValues values, char delimiter, size_t row) {
    if (firstWidth_ == 0) firstWidth_ = values.size();
    widthsDiffer_ |= values.size() != firstWidth_;
    if (values.size() == 2) return;
    if (delimiter == ',' && couldBeTwoGroupedNumbers(values)) {
        // In "1,200, 300", the space shows which comma parts the numbers.
        const auto followsSpace = [](std::string_view value) { return value.starts_with(' '); };
        if (std::ranges::any_of(values.subspan(1), followsSpace)) throw BadText(kThousands);
        if (values.size() > 3) ++likeThousands_;
    }
    ++wideRows_;
    if (couldBeXyz(values)) ++likeXyz_;
    thirdIsSigned_ |= wholePartOf(values[2]).value_or(0) < 0;
    sawGroupOfThreeDigits_ |=
        isThreeDigits(values[1]) ? asInteger(values[2]).has_value() : isThreeDigits(values[2]);
    if (const std::optional<Position> chunk = chunkAfterRegion(values))
        chunksAfterRegions_.push_back(*chunk);
    const std::optional<bool> isSlime = values.size() == 3 ? asFlag(values[2]) : std::nullopt;
    if (isSlime == true) ++flaggedSlime_;
    if (isSlime == false) flaggedNotSlime_.push_back(row);
}

// All but one in ten.
bool UnnamedColumns::isUsual(u64 rows) const { return rows + wideRows_ / 10 >= wideRows_; }

std::optional<std::string> UnnamedColumns::settle(PositionList& list, size_t rows,
                                                  Units units) const {
    if (wideRows_ == 0) return std::nullopt;
    if (chunksAfterRegions_.size() == rows && units == Units::chunks) {
        std::ranges::copy(chunksAfterRegions_, std::span(list.positions).last(rows).begin());
        return "its columns are a region and then a chunk, and the chunk is read";
    }
    if (2 * chunksAfterRegions_.size() > wideRows_) {
        throw BadText(units == Units::blocks
                          ? "the rows are regions and chunks: leave out --blocks"
                          : "only some rows are a region and then a chunk in it: mend the others, "
                            "or choose with --columns 3,4 or --columns 1,2");
    }
    const u64 flagged = flaggedSlime_ + flaggedNotSlime_.size();
    if (flagged > 2 && isUsual(flagged) && flaggedSlime_ != 0 && !flaggedNotSlime_.empty()) {
        list.notSlimeRows.insert(list.notSlimeRows.end(), flaggedNotSlime_.begin(),
                                 flaggedNotSlime_.end());
        std::ranges::sort(list.notSlimeRows);
        return "its columns are read as x, z and whether the chunk is slime";
    }
    if ((widthsDiffer_ && sawGroupOfThreeDigits_) || isUsual(likeThousands_))
        throw BadText(kThousands);
    // What follows x and z is most often a count, which is never negative.
    if (isUsual(likeXyz_) || (thirdIsSigned_ && 2 * likeXyz_ > wideRows_)) {
        throw BadText(
            "the columns could be x,y,z as well as x,z and something else: add a header, or "
            "--columns 1,3 or --columns 1,2");
    }
    return std::string("its first two columns are read as x and z") +
           (2 * likeXyz_ >= wideRows_ ? "; for x,y,z add --columns 1,3" : "");
}

}  // namespace slime
