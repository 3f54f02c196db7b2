#include "io/position_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "io/messages.h"

namespace slime {
namespace {

bool couldBeXyz(std::span<const std::string_view> values) {
    constexpr i64 kLowestY = -64;
    constexpr i64 kHighestY = 320;
    constexpr i64 kFarthestBlock = 30'000'000;
    const std::optional<i64> y = asInteger(values[1]);
    const std::string_view third = unwrapped(values[2]);
    const std::optional<i64> z = asInteger(third.substr(0, third.find('.')));
    return y && z && *y >= kLowestY && *y <= kHighestY && std::abs(*z) <= kFarthestBlock;
}

bool isThreeDigits(std::string_view value) {
    return value.size() == 3 && value.find_first_not_of("0123456789") == std::string_view::npos;
}

bool isInParentheses(std::string_view value) {
    if (value.find(')') == std::string_view::npos) return false;
    return value.find('(') < value.find(')') && value.find('-') == std::string_view::npos;
}

}  // namespace

void PositionRows::note(std::string text) {
    constexpr size_t kMostNotes = 20;
    if (list_.notes.size() < kMostNotes) list_.notes.push_back(std::move(text));
}

void PositionRows::add(std::string_view x, std::string_view z) {
    const Position position{parseCoordinate(x, options_.units), parseCoordinate(z, options_.units)};
    if (list_.positions.size() >= options_.maxPositions) {
        throw BadText(fmt::format("this command takes at most {} positions",
                                  withCommas(options_.maxPositions)));
    }
    valuesInParentheses_ += u64{isInParentheses(x)} + u64{isInParentheses(z)};
    if (valuesInParentheses_ != 0 && valuesInParentheses_ != 2 * (count_ + 1)) {
        throw BadText(
            "only some values are in parentheses, as accountants write negative numbers: use a "
            "minus sign");
    }
    list_.positions.push_back(position);
    ++count_;
}

void PositionRows::addChosen(std::span<const std::string_view> values, ColumnChoice columns) {
    if (const size_t needed = std::max(columns.x, columns.z) + 1; values.size() < needed) {
        throw BadText(fmt::format("the row has {}, and needs {}",
                                  counted(values.size(), "value", "values"), needed));
    }
    add(values[columns.x], values[columns.z]);
}

void PositionRows::addPairs(std::span<const std::string_view> values) {
    for (const std::string_view value : values) {
        parseCoordinate(value, options_.units);
        if (values.size() > 2 && isThreeDigits(value) && value.front() == '0') {
            throw BadText(quote(value) + " looks like part of a number with thousands separators");
        }
    }
    if (values.size() % 2 != 0) {
        throw BadText(fmt::format("an odd count of values ({}) cannot be x z pairs{}",
                                  values.size(),
                                  values.size() == 3 ? "; for x y z, add --columns 1,3" : ""));
    }
    for (size_t i = 0; i < values.size(); i += 2) add(values[i], values[i + 1]);
}

void PositionRows::addUnnamed(std::span<const std::string_view> values) {
    addChosen(values, options_.columns.value_or(ColumnChoice{0, 1}));
    if (options_.columns) {
        if (count_ == 1 && values.size() > 3)
            note(fmt::format("--columns reads one position from each row, of {} values",
                             values.size()));
        return;
    }
    if (firstUnnamedWidth_ == 0) firstUnnamedWidth_ = values.size();
    unnamedWidthsDiffer_ |= values.size() != firstUnnamedWidth_;
    if (values.size() == 2) return;
    ++wideRows_;
    if (couldBeXyz(values)) ++rowsLikeXyz_;
    sawGroupOfThreeDigits_ |=
        isThreeDigits(values[1]) ? asInteger(values[2]).has_value() : isThreeDigits(values[2]);
}

void PositionRows::finish(const LineReader& file) {
    if (count_ == 0)
        throw std::runtime_error(file.name() +
                                 " holds no positions (for a pattern, use --pattern-file)");
    if (wideRows_ == 0) return;
    if (unnamedWidthsDiffer_ && sawGroupOfThreeDigits_) {
        throw std::runtime_error(file.name() +
                                 ": the rows differ in length, as if numbers had thousands "
                                 "separators: remove them, or confirm with --columns 1,2");
    }
    if (rowsLikeXyz_ == wideRows_) {
        throw std::runtime_error(file.name() +
                                 ": the columns could be x,y,z as well as x,z and something else: "
                                 "add a header, or --columns 1,3 or --columns 1,2");
    }
    note(file.name() + " has no header: its first two columns are read as x and z");
}

}  // namespace slime
