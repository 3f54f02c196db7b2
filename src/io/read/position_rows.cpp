#include "io/read/position_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/text/messages.h"
#include "io/text/seeds.h"

namespace slime {
namespace {

bool couldBeXyz(std::span<const std::string_view> values) {
    constexpr i64 kLowestY = -64;
    constexpr i64 kHighestY = 320;
    constexpr i64 kFarthestBlock = 30'000'000;
    const std::optional<i64> y = asInteger(values[1]);
    const std::string_view third = unwrapped(values[2]);
    const std::optional<i64> z = asInteger(third.substr(0, third.find('.')));
    return y && z && *y >= kLowestY && *y <= kHighestY && *z >= -kFarthestBlock &&
           *z <= kFarthestBlock;
}

bool isThreeDigits(std::string_view value) {
    return value.size() == 3 && value.find_first_not_of("0123456789") == std::string_view::npos;
}

bool isInParentheses(std::string_view value) {
    if (value.find(')') == std::string_view::npos) return false;
    return value.find('(') < value.find(')') && value.find('-') == std::string_view::npos;
}

bool couldBeCoordinate(std::string_view value) {
    const std::optional<i64> number = asInteger(value);
    return number && std::in_range<i32>(*number);
}

// In a row without names that is read for its seeds alone. Nothing if every value is a seed.
std::optional<size_t> guessSeedColumn(std::span<const std::string_view> values, bool spaced) {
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

}  // namespace

u64 PositionRows::takeBack() {
    if (count_ == 0) return 0;
    list_.seeds.resize(list_.seeds.size() - count_);
    if (options_.keepsLines) list_.lines.resize(list_.lines.size() - count_);
    list_.notes.resize(earlierNotes_);
    textSeeds_ = 0;
    return std::exchange(count_, 0);
}

void PositionRows::note(std::string text) {
    constexpr size_t kMostNotes = 20;
    if (list_.notes.size() < kMostNotes) list_.notes.push_back(std::move(text));
}

void PositionRows::takePosition(std::string_view x, std::string_view z) {
    const Position position{parseCoordinate(x, options_.units), parseCoordinate(z, options_.units)};
    valuesInParentheses_ += u64{isInParentheses(x)} + u64{isInParentheses(z)};
    if (valuesInParentheses_ != 0 && valuesInParentheses_ != 2 * (count_ + 1)) {
        throw BadText(
            "only some values are in parentheses, as accountants write negative numbers: use a "
            "minus sign");
    }
    list_.positions.push_back(position);
}

void PositionRows::takeSeed(std::string_view field) {
    const Seed seed = parseSeed(field);
    if (!seed.text && isInParentheses(field) && valuesInParentheses_ == 0) {
        throw BadText(
            "the seed is in parentheses, as accountants write negative numbers: use a minus sign, "
            "or nothing");
    }
    list_.seeds.push_back(seed.number);
    if (!seed.text) return;
    ++textSeeds_;
    note(file_.located(line_, seed.explained()));
}

void PositionRows::endRow() {
    if (std::max(list_.positions.size(), list_.seeds.size()) > options_.maxPositions)
        fail<BadText>("this command takes at most {} {}", withCommas(options_.maxPositions),
                      options_.wanted == Wanted::seeds ? "seeds" : "positions");
    if (options_.keepsLines) list_.lines.push_back(line_);
    ++count_;
}

void PositionRows::add(std::string_view x, std::string_view z) {
    takePosition(x, z);
    endRow();
}

void PositionRows::addSeed(std::string_view seed) {
    takeSeed(seed);
    endRow();
}

void PositionRows::addChosen(std::span<const std::string_view> values, ColumnChoice columns) {
    if (const size_t needed = columns.last(options_.wanted) + 1; values.size() < needed) {
        fail<BadText>("the row has {}, and needs {}", counted(values.size(), "value", "values"),
                      needed);
    }
    if (options_.wanted != Wanted::seeds) takePosition(values[columns.x], values[columns.z]);
    if (options_.wanted != Wanted::positions) takeSeed(values[columns.seed]);
    endRow();
}

void PositionRows::addPairs(std::span<const std::string_view> values) {
    for (const std::string_view value : values) {
        parseCoordinate(value, options_.units);
        if (values.size() > 2 && isThreeDigits(value) && value.front() == '0')
            throw BadText(quote(value) + " looks like part of a number with thousands separators");
    }
    if (values.size() % 2 != 0)
        fail<BadText>("an odd count of values ({}) cannot be x z pairs{}", values.size(),
                      values.size() == 3 ? "; for x y z, add --columns 1,3" : "");
    for (size_t i = 0; i < values.size(); i += 2) add(values[i], values[i + 1]);
}

void PositionRows::addUnnamedSeeds(std::span<const std::string_view> values, bool spaced) {
    const std::optional<size_t> column =
        values.size() < 2 ? std::nullopt : guessSeedColumn(values, spaced);
    if (!column) {
        for (const std::string_view value : values) addSeed(value);
        return;
    }
    addSeed(values[*column]);
    if (std::exchange(guessedSeedColumn_, column) == column) return;
    note(file_.located(line_,
                       fmt::format("with no header, column {} is read as the seed", *column + 1)));
}

void PositionRows::addUnnamed(std::span<const std::string_view> values, bool spaced) {
    if (options_.wanted == Wanted::seeds && !options_.columns)
        return addUnnamedSeeds(values, spaced);
    if (options_.wanted == Wanted::matches && !options_.columns) {
        if (values.size() < 3) {
            if (!values.empty()) parseInteger(values[0]);
            fail<BadText>("the row has {}, and needs x, z and a seed: give {}",
                          counted(values.size(), "value", "values"),
                          values.size() == 2 ? "--seed S" : "--at X,Z");
        }
        if (asInteger(values[0]) && !couldBeCoordinate(values[0]))
            throw BadText("with no header, rows are x,z,seed: for seed,x,z add --columns 2,3,1");
    }
    addChosen(values, options_.columns.value_or(ColumnChoice{}));
    if (options_.columns) {
        if (count_ == 1 && values.size() > 3 && options_.wanted == Wanted::positions)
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
    if (options_.wanted == Wanted::matches && values.size() > 3 && isThreeDigits(values[3]) &&
        values[2].size() <= 4) {
        throw BadText(
            "the seed looks as if it had thousands separators: remove them, or confirm with "
            "--columns 1,2,3");
    }
}

void PositionRows::finish() {
    if (count_ == 0 && !mayHaveNone_ && !options_.mayBeEmpty) {
        throw std::runtime_error(file_.name() +
                                 (options_.wanted == Wanted::positions
                                      ? " holds no positions (for a pattern, use --pattern-file)"
                                      : " holds no seeds"));
    }
    if (options_.wanted != Wanted::positions) judgeSeeds();
    if (wideRows_ != 0) judgePositions();
}

// A spreadsheet keeps 15 digits. One real seed in 10,000 looks as if that had happened to it.
void PositionRows::judgeSeeds() {
    constexpr i64 kNineteenDigits = 1'000'000'000'000'000'000;
    std::vector<i64> rounded;
    for (const i64 seed : std::span(list_.seeds).last(count_)) {
        if (seed / kNineteenDigits == 0) continue;
        if (seed % 10'000 != 0) return;
        if (rounded.size() < 2) rounded.push_back(seed);
    }
    if (rounded.size() == 1) {
        note(
            fmt::format("{}: {} may have been rounded by a spreadsheet", file_.name(), rounded[0]));
    } else if (!rounded.empty()) {
        fail(
            "{}: every long seed, such as {}, has been rounded by a spreadsheet to 15 "
            "digits: keep seeds as text there",
            file_.name(), rounded[0]);
    }
}

void PositionRows::judgePositions() {
    if (options_.wanted == Wanted::matches)
        return note(file_.name() + " has no header: its columns are read as x, z and seed");
    if (unnamedWidthsDiffer_ && sawGroupOfThreeDigits_) {
        throw std::runtime_error(file_.name() +
                                 ": the rows differ in length, as if numbers had thousands "
                                 "separators: remove them, or confirm with --columns 1,2");
    }
    if (rowsLikeXyz_ == wideRows_) {
        throw std::runtime_error(file_.name() +
                                 ": the columns could be x,y,z as well as x,z and something else: "
                                 "add a header, or --columns 1,3 or --columns 1,2");
    }
    note(file_.name() + " has no header: its first two columns are read as x and z");
}

}  // namespace slime
