#include "io/read/position_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "io/read/json_positions.h"
#include "io/text/messages.h"

namespace slime {
namespace {

constexpr u64 kMaxTitleLines = 20;
constexpr u64 kMaxLinesInQuotes = 100;

struct Header {
    ColumnChoice columns;
    size_t width;
    char delimiter;
    bool isComment = false;
};

bool isInteger(std::string_view value) { return asInteger(value).has_value(); }

// Decides what each line is: blank, a comment, JSON, a title, a header or a row.
class Reader {
public:
    Reader(LineReader& file, const ReadOptions& options, PositionList& list)
        : file_(file), options_(options), rows_(file, options, list), json_(file, rows_) {}

    void read() {
        while (const std::optional<std::string_view> line = file_.next()) {
            lineNumber_ = file_.lineNumber();
            rows_.moveTo(lineNumber_);
            const std::string_view text = trimmed(*line);
            if (text.starts_with('#') || (text.starts_with("\"#") && !readsAsRow(text)))
                readComment(text);
            else if (JsonPositions::startsIn(text) || (seedsOnly() && text.starts_with('[')))
                json_.read(text);
            else
                readTableLine(*line);
            if (hasRows()) refuseUnclaimedTitle();
        }
        refuseUnclaimedTitle();
        rows_.finish();
    }

private:
    bool seedsOnly() const { return options_.wanted == Wanted::seeds; }

    // A few text seeds at the top turn out to be a title if a header follows them.
    bool hasRows() const {
        const bool mayBeTitle = seedsOnly() && !header_ && rows_.holdsOnlyText();
        return rows_.count() > (mayBeTitle ? kMaxTitleLines : 0);
    }

    ColumnChoice columns() const {
        if (header_) return header_->columns;
        return options_.columns.value_or(seedsOnly() ? ColumnChoice{.seed = 0} : ColumnChoice{});
    }

    // The columns that tell a row from a header or a comment.
    std::array<size_t, 2> numberColumns() const {
        const auto [x, z, seed] = columns();
        return seedsOnly() ? std::array{seed, seed} : std::array{x, z};
    }

    bool readsAsRow(std::string_view line) const {
        Fields fields;
        splitFields(line, header_ ? header_->delimiter : kSpaces, fields);
        return std::ranges::all_of(numberColumns(), [&](size_t column) {
            return column < fields.values.size() && isInteger(fields.values[column]);
        });
    }

    void noteHere(std::string_view text) { rows_.note(file_.located(lineNumber_, text)); }

    void readComment(std::string_view text) {
        if (const std::optional<std::string_view> error = spreadsheetErrorIn(text)) {
            file_.fail(lineNumber_,
                       quote(*error) + " is a spreadsheet's error value, not a number");
        }
        const std::string_view comment = text.substr(text.find('#') + 1);
        if (std::vector<std::string> names = namesInComment(comment); !names.empty()) {
            commentNames_ = std::move(names);
        } else if (!comment.starts_with(' ') && readsAsRow(text) && !notedRowLikeComment_) {
            noteHere("taken for a comment; if it is a row, put its first value in quotes");
            notedRowLikeComment_ = true;
        }
    }

    void readTableLine(std::string_view line) {
        try {
            line = splitRecord(line);
            if (fields_.values.empty()) return;
            // Any text is a seed, so here a header would not fail as a row.
            if (seedsOnly() && mayHeadSeeds() && readAsHeader(line)) return;
            readRecord(line);
        } catch (const BadText& error) {
            if (!readAsHeader(line)) readAsTitle(error);
        }
    }

    bool mayHeadSeeds() const {
        if (std::ranges::any_of(fields_.values, looksNumeric)) return false;
        return (options_.columns && !header_) || headsSeeds(fields_);
    }

    // Under a header a # may be part of a name, and a leading tab an empty column.
    void split(std::string_view line) {
        if (header_ && header_->delimiter != kSpaces) {
            splitFields(line, header_->delimiter, fields_);
            if (fields_.delimiter == header_->delimiter) return;
        }
        splitFields(withoutComment(line), kSpaces, fields_);
    }

    // A quoted note may run over several lines, but a stray quote must not swallow rows.
    std::string_view splitRecord(std::string_view line) {
        split(line);
        if (!fields_.quoteIsOpen) return line;
        record_ = line;
        const bool hasItsPosition = readsAsRow(line);
        while (fields_.quoteIsOpen) {
            const std::optional<std::string_view> more = file_.next();
            if (!more || (hasItsPosition && readsAsRow(*more)) ||
                file_.lineNumber() > lineNumber_ + kMaxLinesInQuotes ||
                record_.size() + more->size() > kMaxLineBytes) {
                file_.fail(lineNumber_, "a quote is opened and not closed");
            }
            split((record_ += ' ') += *more);
        }
        return record_;
    }

    void readRecord(std::string_view line) {
        const std::string_view text = trimmed(withoutComment(line));
        const std::vector<std::string_view> rows = bracketedRows(text);
        for (const std::string_view row : rows) {
            split(row);
            readRow();
        }
        if (!rows.empty()) return;
        const bool isIndented = line.starts_with('\t') && !header_ && !options_.columns;
        if (isIndented && isInteger(fields_.values.back())) split(text);
        readRow();
    }

    void readRow() {
        if (!commentNames_.empty()) adoptCommentAsHeader();
        std::vector<std::string_view>& values = fields_.values;
        const bool spaced = fields_.delimiter == kSpaces;
        const bool mayRunOn = spaced && options_.wanted == Wanted::positions;
        // The words of a text seed need no quotes if nothing else is in the row.
        const bool isLoneColumn = header_ ? header_->width == 1 : spaced && !options_.columns;
        if (seedsOnly() && isLoneColumn && !looksNumeric(values[0]))
            return rows_.addSeed(joined(values));
        if (!header_) {
            return mayRunOn && !options_.columns ? rows_.addPairs(values)
                                                 : rows_.addUnnamed(values, spaced);
        }
        if (mayRunOn && header_->width == 2 && header_->columns.x == 0)
            return rows_.addPairs(values);
        // A last column of text may hold the delimiter. After a number, the columns have shifted.
        const size_t width = header_->width;
        if (values.size() > width && isInteger(values[width - 1]) &&
            !trimmed(values[width]).starts_with('#'))
            fail<BadText>("the row has {} values, and the header only {}", values.size(), width);
        for (std::string_view& value : values) value = withoutComment(value);
        rows_.addChosen(values, header_->columns);
    }

    void adoptCommentAsHeader() {
        const std::vector<std::string> names = std::exchange(commentNames_, {});
        if (options_.columns || (header_ && !header_->isComment)) return;
        const std::optional<ColumnChoice> named = namedColumns(names);
        header_.reset();
        if (!named || named->last(options_.wanted) >= fields_.values.size()) return;
        // "# x z" says no more than the default, and should forbid no more.
        const bool isDefault = named->x == 0 && named->z == 1;
        if (isDefault && names.size() == 2) return;
        header_ = {*named, names.size(), fields_.delimiter, true};
        if (isDefault) return;
        noteHere(fmt::format("as the comment above says, x is column {} and z column {}",
                             named->x + 1, named->z + 1));
    }

    std::optional<ColumnChoice> namedColumns(std::span<const std::string> names) const {
        try {
            return chooseColumns(names, options_.units, options_.wanted);
        } catch (const BadText& error) {
            file_.fail(lineNumber_, error.what());
        }
    }

    // With --columns, any words will do above the first row.
    std::optional<ColumnChoice> headerColumns(std::span<const std::string> names) const {
        if (!options_.columns) return namedColumns(names);
        const auto isName = [&](size_t column) {
            return column < names.size() && !names[column].empty() &&
                   names[column].find_first_of("0123456789") == std::string::npos &&
                   (rows_.count() == 0 || isKnownName(names[column]));
        };
        return std::ranges::all_of(numberColumns(), isName) ? options_.columns : std::nullopt;
    }

    bool readAsHeader(std::string_view line) {
        if (hasRows() && std::ranges::any_of(fields_.values, isInteger)) return false;
        const std::vector<std::string> names = columnNames(fields_);
        const std::optional<ColumnChoice> named = headerColumns(names);
        if (!named) return false;
        if (!hasRows()) titleLines_ += rows_.takeBack();
        rows_.allowNone();
        header_ = {*named, names.size() + fields_.emptyAtEnd, fields_.delimiter};
        if (options_.columns && !isKnownName(names[numberColumns()[0]]))
            noteHere(quote(line) + " is taken for a header");
        if (titleLines_ != 0) {
            noteHere(counted(titleLines_, "line", "lines") +
                     " above this header taken for a title");
        }
        titleLines_ = 0;
        return true;
    }

    // A line that is no row counts as a title only if a header follows it.
    void readAsTitle(const BadText& notARow) {
        const std::vector<std::string_view>& values = fields_.values;
        const bool startsLikeRow =
            values.size() >= 2 && isInteger(values[0]) && values[1].find_first_of("0123456789") < 3;
        if (hasRows() || header_ || startsLikeRow) file_.fail(lineNumber_, notARow.what());
        if (titleLines_ == 0) {
            std::string cause = notARow.what();
            if (options_.wanted == Wanted::positions && std::ranges::none_of(values, isInteger)) {
                cause +=
                    " (rows are x z pairs, a header names x and z, and a comment starts with #)";
            }
            titleError_ = file_.located(lineNumber_, cause);
        }
        if (++titleLines_ > kMaxTitleLines) refuseUnclaimedTitle();
    }

    void refuseUnclaimedTitle() const {
        if (titleLines_ != 0) throw std::runtime_error(titleError_);
    }

    LineReader& file_;
    const ReadOptions& options_;
    PositionRows rows_;
    JsonPositions json_;
    u64 lineNumber_ = 0;
    std::string record_;
    Fields fields_;
    std::optional<Header> header_;
    // From a comment that lists columns, until the next row.
    std::vector<std::string> commentNames_;
    bool notedRowLikeComment_ = false;
    u64 titleLines_ = 0;
    std::string titleError_;
};

}  // namespace

void readPositions(const std::string& path, const ReadOptions& options, PositionList& list) {
    LineReader file(path);
    readPositions(file, options, list);
}

void readPositions(LineReader& file, const ReadOptions& options, PositionList& list) {
    Reader(file, options, list).read();
}

}  // namespace slime
