#include "io/read/position_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/read/totals_row.h"
#include "io/text/messages.h"
#include "io/text/pasted_seed.h"
#include "io/text/unicode.h"

namespace slime {
namespace {

bool isInParentheses(std::string_view value) {
    if (value.find(')') == std::string_view::npos) return false;
    return value.find('(') < value.find(')') && value.find('-') == std::string_view::npos;
}

std::string_view valueAt(RowValues values, size_t column) {
    return column < values.size() ? unwrapped(values[column]) : "";
}

// VoxelMap lists several. Elsewhere the word may as well head a size.
bool isOtherDimension(std::string_view value) {
    const std::string name = plainName(value);
    if (contains(name, "overworld")) return false;
    return name == "1" || name == "end" || contains(name, "nether") || contains(name, "theend") ||
           contains(value, ":");
}

// In a list of seeds alone, the word is a text seed.
bool isOfBedrock(RowValues values, const ColumnChoice& columns) {
    const std::string_view seed = valueAt(values, columns.namedSeed);
    return columns.hasAxes && seed.size() == kBedrockSeed.size() && lowerCase(seed) == kBedrockSeed;
}

}  // namespace

void PositionRows::keepFirst(u64 rows) {
    const size_t kept = earlierRows_ + rows;
    const auto shorten = [&](auto& entries) { entries.resize(std::min(entries.size(), kept)); };
    shorten(list_.positions);
    shorten(list_.seeds);
    shorten(list_.lines);
    shorten(list_.typedBlocks);
    shorten(list_.blocks);
    shorten(list_.farms);
    shorten(list_.clusterSizes);
    shorten(list_.unnamedCounts);
    while (!list_.notSlimeRows.empty() && list_.notSlimeRows.back() >= kept)
        list_.notSlimeRows.pop_back();
    count_ = rows;
    if (rows == 0) valuesAreInParentheses_.reset();
}

bool PositionRows::dropIfRepeated() {
    const std::vector<Position>& all = list_.positions;
    if (count_ < 2 || all.size() < 2 || all.back() != all[all.size() - 2]) return false;
    keepFirst(count_ - 1);
    return true;
}

void PositionRows::markAsNotSlime(u64 firstRow) {
    for (size_t row = earlierRows_ + firstRow; row < earlierRows_ + count_; ++row)
        if (list_.notSlimeRows.empty() || list_.notSlimeRows.back() < row)
            list_.notSlimeRows.push_back(row);
}

void PositionRows::forgetTitle() {
    keepFirst(0);
    list_.notes.resize(earlierNotes_);
    textSeeds_ = droppedNotes_ = 0;
}

void PositionRows::note(std::string_view text) {
    constexpr size_t kMostNotes = 20;
    if (list_.notes.size() < kMostNotes)
        list_.notes.push_back(file_.located(line_, text));
    else
        ++droppedNotes_;
}

void PositionRows::takePosition(std::string_view x, std::string_view z, Units units) {
    const Position position{parseCoordinate(x, units), parseCoordinate(z, units)};
    if (!valuesAreInParentheses_) valuesAreInParentheses_ = isInParentheses(x);
    if (valuesAreInParentheses_ != isInParentheses(x) ||
        valuesAreInParentheses_ != isInParentheses(z)) {
        throw BadText(
            "only some values are in parentheses, as accountants write negative numbers: use a "
            "minus sign");
    }
    list_.positions.push_back(position);
    if (options_.keepsBlocks)
        list_.typedBlocks.push_back(
            units == Units::blocks ? fmt::format("{},{}", unwrapped(x), unwrapped(z)) : "");
}

void PositionRows::takeQualifiers(RowValues values, const ColumnChoice& columns) {
    const auto at = [&](size_t column) { return valueAt(values, column); };
    if (options_.wanted != Wanted::seeds && columns.dimension != kNoColumn &&
        isOtherDimension(at(columns.dimension)))
        fail<BadText>("slime chunks are in the overworld, and this is in {}",
                      quote(at(columns.dimension)));
    if (options_.keepsLines && columns.pattern != kNoColumn)
        list_.rowsOfPattern[std::string(at(columns.pattern))].push_back(earlierRows_ + count_);
    if (options_.readsResults) takeResult(values, columns);
    if (columns.slime == kNoColumn) return;
    const std::optional<bool> isSlime = asFlag(at(columns.slime));
    if (isSlime == false) list_.notSlimeRows.push_back(earlierRows_ + count_);
    // A count of slime chunks says yes too.
    if (!isSlime && !(asInteger(at(columns.slime)) > 0) && options_.keepsLines)
        fail<BadText>("under slime, {} is neither yes nor no", quote(at(columns.slime)));
}

void PositionRows::takeResult(RowValues values, const ColumnChoice& columns) {
    const auto text = [&](size_t column) {
        const std::string_view value = valueAt(values, column);
        return value.empty() ? std::nullopt : std::optional<std::string>(value);
    };
    if (const auto seed = text(columns.namedSeed);
        seed && options_.seedOfSave &&
        parseSeed(values[columns.namedSeed]).number != options_.seedOfSave)
        fail<BadText>("the row is of seed {}, and the save of seed {}", quote(*seed),
                      *options_.seedOfSave);
    RowSettings settings{.isBedrock =
                             options_.wanted != Wanted::positions && isOfBedrock(values, columns)};
    for (size_t i = 0; i < kSettingColumns.size(); ++i)
        settings.*kSettingColumns[i].member = text(columns.settings[i]);
    const size_t row = earlierRows_ + count_;
    if (settings != list_.settingsOf(row)) list_.settingsFrom[row] = settings;

    const auto number = [&](size_t column) {
        return column == kNoColumn ? std::nullopt
                                   : std::optional(parseInteger(valueAt(values, column)));
    };
    const auto [chunks, blockX, blockZ, blocks] = columns.farm;
    if (chunks != kNoColumn && columns.pattern != kNoColumn)
        list_.clusterSizes.push_back(parseInteger(valueAt(values, chunks)));
    else if (chunks != kNoColumn || (blocks != kNoColumn && blockX != kNoColumn))
        list_.farms.push_back({number(chunks), number(blockX), number(blockZ), number(blocks)});
}

void PositionRows::takeSeed(std::string_view field) {
    const bool mayBePasted = !options_.isForEarlierRun && !isInteger(field);
    const std::optional<i64> named = mayBePasted ? seedNamedBy(field) : std::nullopt;
    const Seed seed = named ? Seed{*named} : parseSeed(field);
    if (!seed.text && !named && isInParentheses(field) && valuesAreInParentheses_ != true) {
        throw BadText(
            "the seed is in parentheses, as accountants write negative numbers: use a minus sign, "
            "or nothing");
    }
    list_.seeds.push_back(seed.number);
    if (!seed.text) return;
    ++textSeeds_;
    note(seed.explained());
    for (const std::string& reading : otherReadingsOf(*seed.text)) note(reading);
}

void PositionRows::endRow() {
    if (earlierRows_ + count_ >= options_.maxPositions)
        fail<BadText>("this command takes at most {} {}", withCommas(options_.maxPositions),
                      options_.wanted == Wanted::seeds ? "seeds" : "positions");
    if (options_.keepsLines) list_.lines.push_back(line_);
    lastRowLine_ = line_;
    ++count_;
}

void PositionRows::add(std::string_view x, std::string_view z) {
    takePosition(x, z, options_.units);
    endRow();
}

void PositionRows::addSeed(std::string_view seed) {
    takeSeed(seed);
    endRow();
}

void PositionRows::addChosen(RowValues values, const ColumnChoice& columns,
                             std::optional<Units> units) {
    if (const size_t needed = columns.last(options_.wanted) + 1; values.size() < needed) {
        fail<BadText>("the row has {}, and needs {}", counted(values.size(), "value", "values"),
                      needed);
    }
    if (options_.wanted != Wanted::seeds)
        takePosition(values[columns.x], values[columns.z],
                     columns.units.value_or(units.value_or(options_.units)));
    if (options_.wanted != Wanted::positions) {
        const bool isBedrock = isOfBedrock(values, columns);
        if (isBedrock && !options_.readsResults)
            throw BadText("the row is of Bedrock edition, whose slime chunks have no seed");
        isBedrock ? list_.seeds.push_back(0) : takeSeed(values[columns.seed]);
    }
    if (options_.readsY) {
        if (columns.y >= values.size() || columns.units == Units::chunks)
            throw BadText("the row needs the x, y and z of a block");
        list_.blocks.push_back(parseBlock(values[columns.x], values[columns.y], values[columns.z]));
    }
    takeQualifiers(values, columns);
    endRow();
}

void PositionRows::addPairs(RowValues values, std::optional<Units> units) {
    for (const std::string_view value : values) {
        parseCoordinate(value, units.value_or(options_.units));
        if (values.size() > 2 && isThreeDigits(value) && value.front() == '0')
            throw BadText(quote(value) + " looks like part of a number with thousands separators");
    }
    if (values.size() % 2 != 0)
        fail<BadText>("an odd count of values ({}) cannot be x z pairs{}", values.size(),
                      values.size() == 3 ? "; for x y z, add --columns 1,3" : "");
    for (size_t i = 0; i < values.size(); i += 2) {
        takePosition(values[i], values[i + 1], units.value_or(options_.units));
        endRow();
    }
}

void PositionRows::addUnnamedSeeds(RowValues values, bool spaced) {
    const std::optional<size_t> column =
        values.size() < 2 ? std::nullopt : guessSeedColumn(values, spaced);
    if (!column) {
        for (const std::string_view value : values) addSeed(value);
        return;
    }
    addSeed(values[*column]);
    if (std::exchange(guessedSeedColumn_, column) == column) return;
    note(fmt::format("with no header, column {} is read as the seed", *column + 1));
}

void PositionRows::addUnnamedBlock(RowValues values) {
    if (values.size() < 3 || (values.size() > 3 && looksNumeric(values[3])))
        fail<BadText>("the row has {}, and needs x, y and z",
                      counted(values.size(), "value", "values"));
    addChosen(values, {.x = 0, .z = 2, .y = 1});
}

void PositionRows::addUnnamed(RowValues values, char delimiter) {
    if (options_.readsY) return addUnnamedBlock(values);
    if (options_.wanted == Wanted::seeds && !options_.columns)
        return addUnnamedSeeds(values, delimiter == kSpaces);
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
    if (options_.readsResults && options_.wanted == Wanted::positions && values.size() == 3 &&
        isInteger(values[2]))
        list_.unnamedCounts.push_back(parseInteger(values[2]));
    if (options_.wanted == Wanted::positions)
        return unnamed_.tally(values, delimiter, earlierRows_ + count_ - 1);
    hasUnnamedMatches_ = true;
    if (values.size() > 3 && isThreeDigits(values[3]) && values[2].size() <= 4) {
        throw BadText(
            "the seed looks as if it had thousands separators: remove them, or confirm with "
            "--columns 1,2,3");
    }
}

void PositionRows::addPlainRun(char delimiter, Units units) {
    const bool wantsMore = options_.keepsLines || options_.keepsBlocks || options_.readsResults ||
                           options_.readsY || options_.columns;
    const Wanted given = delimiter == kNoDelimiter ? Wanted::seeds : Wanted::positions;
    if (wantsMore || options_.wanted != given) return;
    const u64 most = options_.maxPositions;
    count_ += given == Wanted::seeds
                  ? plain_.readSeeds(most, list_.seeds)
                  : plain_.readPositions(delimiter, units, most, list_.positions);
    lastRowLine_ = line_ = file_.lineNumber();
}

void PositionRows::finish() {
    if (count_ == 0 && !mayHaveNone_ && !options_.mayBeEmpty) {
        throw std::runtime_error(file_.name() +
                                 (options_.wanted == Wanted::positions
                                      ? " holds no positions (for a pattern, use --pattern-file)"
                                      : " holds no seeds"));
    }
    if (droppedNotes_ != 0)
        noteOnFile(counted(droppedNotes_, "more note is", "more notes are") + " left out");
    if (options_.wanted != Wanted::positions) judgeSeeds();
    if (hasUnnamedMatches_) noteOnFile("with no header, its columns are read as x, z and seed");
    try {
        if (const std::optional<std::string> taken = unnamed_.settle(list_, count_, options_.units))
            noteOnFile("with no header, " + *taken);
    } catch (const BadText& error) {
        fail("{}: {}", file_.name(), error.what());
    }
    if (options_.wanted == Wanted::positions && !options_.isForEarlierRun && !options_.readsY &&
        endsWithSums(std::span(list_.positions).last(count_)))
        file_.fail(lastRowLine_,
                   "this row holds the sums of those above: remove it, or if it is a position, "
                   "move it up");
}

// A spreadsheet keeps 15 digits. One real seed in 10,000 looks as if that had happened to it.
void PositionRows::judgeSeeds() {
    constexpr i64 kNineteenDigits = 1'000'000'000'000'000'000;
    u64 longSeeds = 0;
    u64 rounded = 0;
    i64 example = 0;
    for (const i64 seed : std::span(list_.seeds).last(count_)) {
        if (seed / kNineteenDigits == 0) continue;
        ++longSeeds;
        if (seed % 10'000 == 0 && ++rounded == 1) example = seed;
    }
    if (rounded >= 2 && 2 * rounded > longSeeds) {
        fail(
            "{}: long seeds such as {} have been rounded by a spreadsheet to 15 digits: keep seeds "
            "as text there",
            file_.name(), example);
    }
    if (100 * rounded > longSeeds)
        noteOnFile(fmt::format("{} may have been rounded by a spreadsheet", example));
}

}  // namespace slime
