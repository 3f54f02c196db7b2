#include "io/read/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/text/messages.h"

namespace slime {
namespace {

constexpr u64 kMaxLinesInQuotes = 100;

}  // namespace

ColumnChoice Table::columns() const {
    if (header_) return header_->columns;
    return options_.columns.value_or(seedsOnly() ? ColumnChoice{.seed = 0} : ColumnChoice{});
}

std::array<size_t, 2> Table::numberColumns() const {
    const ColumnChoice chosen = columns();
    return seedsOnly() ? std::array{chosen.seed, chosen.seed} : std::array{chosen.x, chosen.z};
}

bool Table::readsAsRow(std::string_view line) const {
    Fields fields;
    splitFields(line, header_ ? header_->delimiter : kSpaces, fields);
    return std::ranges::all_of(numberColumns(), [&](size_t column) {
        return column < fields.values.size() && isInteger(fields.values[column]);
    });
}

bool Table::isOfWideTable() const {
    return header_ && header_->width > (seedsOnly() ? 1U : 2U) &&
           fields_.delimiter == header_->delimiter && !header_->isComment;
}

// Under a header a # may be part of a name or a pattern, and a leading tab an empty column.
void Table::split(std::string_view line) {
    if (header_ && (header_->delimiter != kSpaces || header_->columns.hasDrawing())) {
        splitFields(line, header_->delimiter, fields_);
        if (fields_.delimiter == header_->delimiter) return;
    }
    splitFields(withoutComment(line), kSpaces, fields_);
}

std::string_view Table::splitRecord(std::string_view line) {
    split(line);
    if (!fields_.quoteIsOpen) return line;
    record_ = line;
    const bool hasItsPosition = readsAsRow(line);
    while (fields_.quoteIsOpen) {
        const std::optional<std::string_view> more = file_.next();
        if (!more || (hasItsPosition && readsAsRow(*more)) ||
            file_.lineNumber() > rows_.line() + kMaxLinesInQuotes ||
            record_.size() + more->size() > kMaxLineBytes) {
            file_.fail(rows_.line(), "a quote is opened and not closed");
        }
        split((record_ += ' ') += *more);
    }
    return record_;
}

void Table::readRecord(std::string_view line) {
    const std::string_view text = trimmed(withoutComment(line));
    const std::vector<std::string_view> rows = bracketedRows(text);
    for (const std::string_view row : rows) {
        split(row);
        readRow();
    }
    if (!rows.empty()) return;
    if (fields_.delimiter == '\t' && !header_ && !options_.columns) {
        const bool isIndented = line.starts_with('\t') && isInteger(fields_.values.back());
        refuseEmptyFirstColumn(isIndented);
        if (isIndented) split(text);
    }
    readRow();
}

void Table::readPlainRun(char delimiter) {
    const bool isInOrder = numberColumns() == std::array<size_t, 2>{0, seedsOnly() ? 0U : 1U};
    if (isInOrder && (!header_ || header_->width == (seedsOnly() ? 1U : 2U)))
        rows_.addPlainRun(delimiter, columns().units.value_or(options_.units));
}

// A leading tab is an indent, unless other rows have a value in its place.
void Table::refuseEmptyFirstColumn(bool isIndented) {
    if (!isIndented && !looksNumeric(fields_.values[0])) return;
    (isIndented ? indentedWidths_ : plainWidths_).try_emplace(fields_.values.size(), rows_.line());
    const auto indented = indentedWidths_.find(fields_.values.size());
    if (indented != indentedWidths_.end() && plainWidths_.contains(indented->first))
        file_.fail(indented->second, "a value is missing before the first tab");
}

void Table::readRow() {
    if (!commentNames_.empty()) adoptCommentAsHeader();
    std::vector<std::string_view>& values = fields_.values;
    if (values.empty()) throw BadText("a value is missing");
    const bool spaced = fields_.delimiter == kSpaces;
    const bool mayRunOn = spaced && options_.wanted == Wanted::positions && !options_.readsY;
    // The words of a text seed need no quotes if nothing else is in the row.
    const bool isLoneColumn = header_ ? header_->width == 1 : spaced && !options_.columns;
    if (seedsOnly() && isLoneColumn && !looksNumeric(values[0]))
        return rows_.addSeed(joined(values));
    if (!header_) {
        return mayRunOn && !options_.columns ? rows_.addPairs(values)
                                             : rows_.addUnnamed(values, fields_.delimiter);
    }
    if (mayRunOn && header_->width == 2 && header_->columns.x == 0)
        return rows_.addPairs(values, header_->columns.units);
    // A last column of text may hold the delimiter. After a number, the columns have shifted.
    const size_t width = header_->width;
    if (values.size() > width && isInteger(values[width - 1]) &&
        !trimmed(values[width]).starts_with('#'))
        fail<BadText>("the row has {} values, and the header only {}", values.size(), width);
    if (spaced && values.size() < width && header_->columns.last(options_.wanted) > 1)
        rows_.note("the row is shorter than the header, and is taken to lack its last values");
    for (size_t column = 0; column < values.size(); ++column)
        if (!header_->columns.holdsDrawing(column)) values[column] = withoutComment(values[column]);
    if (values.size() > header_->columns.last(options_.wanted) && !options_.isForEarlierRun &&
        totals_.is(values, header_->columns, options_.wanted))
        return rows_.note("passed over, since it holds the sums of the rows above");
    rows_.addChosen(values, header_->columns);
}

void Table::adoptCommentAsHeader() {
    const std::vector<std::string> names = std::exchange(commentNames_, {});
    if (options_.columns || (header_ && !header_->isComment)) return;
    const std::optional<ColumnChoice> named = namedColumns(names);
    header_.reset();
    if (!named || named->last(options_.wanted) >= fields_.values.size()) return;
    // "# x z" says no more than the default, and should forbid no more.
    const bool isDefault = named->x == 0 && named->z == 1;
    if (isDefault && names.size() == 2 && !named->units) return;
    header_ = {*named, names.size(), fields_.delimiter, true};
    if (isDefault) return;
    rows_.note(fmt::format("as the comment above says, x is column {} and z column {}",
                           named->x + 1, named->z + 1));
}

std::optional<ColumnChoice> Table::namedColumns(std::span<const std::string> names) const {
    try {
        return chooseColumns(names, options_.units, options_.wanted);
    } catch (const BadText& error) {
        file_.fail(rows_.line(), error.what());
    }
}

// With --columns, any words will do above the first row.
std::optional<ColumnChoice> Table::headerColumns(std::span<const std::string> names) const {
    if (!options_.columns) return namedColumns(names);
    const auto isName = [&](size_t column) {
        return column < names.size() && !names[column].empty() &&
               names[column].find_first_of("0123456789") == std::string::npos &&
               (rows_.count() == 0 || isKnownName(names[column]));
    };
    if (!std::ranges::all_of(numberColumns(), isName)) return std::nullopt;
    return options_.columns->qualifiedBy(names);
}

bool Table::startsWithPattern(std::string_view line) const {
    return header_ && header_->columns.pattern == 0 &&
           line.find_first_not_of("#.?X/") == line.find(header_->delimiter) && readsAsRow(line);
}

bool Table::adoptAsHeader() {
    const std::vector<std::string> names = columnNames(fields_);
    const std::optional<ColumnChoice> named = headerColumns(names);
    if (!named) return false;
    header_ = {*named, names.size() + fields_.emptyAtEnd, fields_.delimiter};
    return true;
}

bool Table::headerHasUnknownNames() const {
    return options_.columns && !isKnownName(columnNames(fields_)[numberColumns()[0]]);
}

}  // namespace slime
