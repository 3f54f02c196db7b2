#include "io/read/position_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "io/read/json_positions.h"
#include "io/read/player_notes.h"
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

// Decides what each line is: blank, a comment, JSON, a title, a header, a row or a player's note.
class Reader {
public:
    Reader(LineReader& file, const ReadOptions& options, PositionList& list)
        : file_(file), options_(options), rows_(file, options, list), json_(file, rows_) {}

    void read() {
        while (const std::optional<std::string_view> line = file_.next()) {
            lineNumber_ = file_.lineNumber();
            rows_.moveTo(lineNumber_);
            const std::string_view text = trimmed(*line);
            if (isComment(text))
                readComment(text);
            else if (JsonPositions::startsIn(text) ||
                     (seedsOnly() && text.starts_with('[') && !contains(text, "Seed: [")))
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

    // A few text seeds or labelled lines at the top turn out to be a title if a header follows.
    bool hasRows() const {
        const u64 wordy = labelledRows_ + (seedsOnly() ? rows_.textSeeds() : 0);
        return rows_.count() > (!header_ && wordy >= rows_.count() ? kMaxTitleLines : 0);
    }

    ColumnChoice columns() const {
        if (header_) return header_->columns;
        return options_.columns.value_or(seedsOnly() ? ColumnChoice{.seed = 0} : ColumnChoice{});
    }

    // The columns that tell a row from a header or a comment.
    std::array<size_t, 2> numberColumns() const {
        const ColumnChoice chosen = columns();
        return seedsOnly() ? std::array{chosen.seed, chosen.seed} : std::array{chosen.x, chosen.z};
    }

    bool readsAsRow(std::string_view line) const {
        Fields fields;
        splitFields(line, header_ ? header_->delimiter : kSpaces, fields);
        return std::ranges::all_of(numberColumns(), [&](size_t column) {
            return column < fields.values.size() && isInteger(fields.values[column]);
        });
    }

    bool isComment(std::string_view text) const {
        if (text.starts_with("\"#")) return !readsAsRow(text);
        if (!text.starts_with('#')) return false;
        const bool startsWithPattern =
            header_ && header_->columns.pattern == 0 &&
            text.find_first_not_of("#.?X/") == text.find(header_->delimiter);
        return !(startsWithPattern && readsAsRow(text));
    }

    // Prose may have numbers in it too, but not where a row has them.
    bool mayBeData(std::string_view text, std::string_view comment) const {
        if (seedsOnly() && !comment.empty() && comment.find_first_of("# \t") != 0) return true;
        try {
            return hasDigit(text) &&
                   (readsAsRow(text) || readsAsRow(comment) || parsePlayerNote(comment));
        } catch (const BadText&) {
            return true;
        }
    }

    void readComment(std::string_view text) {
        if (const std::optional<std::string_view> error = spreadsheetErrorIn(text)) {
            file_.fail(lineNumber_,
                       quote(*error) + " is a spreadsheet's error value, not a number");
        }
        const std::string_view comment = text.substr(text.find('#') + 1);
        if (std::vector<std::string> names = namesInComment(comment); !names.empty()) {
            commentNames_ = std::move(names);
        } else if (mayBeData(text, comment)) {
            rows_.note(seedsOnly()
                           ? "taken for a comment; if it is a seed, give it with --seed"
                           : "taken for a comment; if it is a row, put its first value in quotes");
        }
    }

    void readTableLine(std::string_view line) {
        const u64 rowsBefore = rows_.count();
        const u64 textSeedsBefore = rows_.textSeeds();
        try {
            line = splitRecord(line);
            if (fields_.values.empty()) return;
            if (!(seedsOnly() && readAsOtherThanTextSeed(line))) readRecord(line);
        } catch (const BadText& error) {
            rows_.keepFirst(rowsBefore);
            readRefusedLine(line, error);
        }
        if (rows_.count() > rowsBefore) noteWhatIsLost(line, rows_.textSeeds() > textSeedsBefore);
    }

    // Any text is a seed, so these would not fail as a row.
    bool readAsOtherThanTextSeed(std::string_view line) {
        const bool hasLabel =
            line.find_first_of(":=") != std::string_view::npos && !looksNumeric(fields_.values[0]);
        return (hasLabel && !options_.columns && readAsNote(line)) ||
               (mayHeadSeeds() && readAsHeader(line));
    }

    void readRefusedLine(std::string_view line, const BadText& notARow) {
        const u64 rowsBefore = rows_.count();
        try {
            // "Seed: 5 X: 1 Z: 2" has all the names of a header.
            const bool spaced = fields_.delimiter == kSpaces;
            if ((spaced && readAsNote(line)) || readAsHeader(line) ||
                (!spaced && readAsNote(line)) || readAsRemarkedPairs(line))
                return;
            readAsTitle(notARow.what());
        } catch (const BadText& error) {
            rows_.keepFirst(rowsBefore);
            split(line);
            readAsTitle(error.what());
        }
    }

    void noteWhatIsLost(std::string_view line, bool hasTextSeed) {
        if (options_.wanted != Wanted::positions && columns().pattern == kNoColumn &&
            contains(line, "#")) {
            const std::string_view kept = withoutComment(line);
            if (kept != line && (hasTextSeed || (!kept.empty() && hasDigit({&kept.back(), 1}))))
                rows_.note(
                    quote(line.substr(kept.size())) +
                    " is taken for a comment; if it is part of the seed, put the seed in quotes");
        }
        if (seedsOnly() || columns().slime != kNoColumn ||
            !(contains(line, "lime") || contains(line, "LIME")))
            return;
        const std::string words = plainName(line);
        if (contains(words, "notslime") || contains(words, "noslime") ||
            contains(words, "notaslime"))
            rows_.note("this is read like any other row: only a column named slime can say no");
    }

    // A row of a table with other columns is read by its header, or not at all.
    bool belongsToWideTable() const {
        return header_ && header_->width > (seedsOnly() ? 1U : 2U) &&
               fields_.delimiter == header_->delimiter && !header_->isComment;
    }

    bool readAsNote(std::string_view line) {
        const std::optional<PlayerNote> note =
            belongsToWideTable() ? std::nullopt : parsePlayerNote(line);
        if (!note || (note->names.empty() && options_.wanted != Wanted::positions)) return false;
        const std::optional<ColumnChoice> named =
            chooseColumns(note->names, note->units.value_or(options_.units), options_.wanted);
        if (!named) {
            if (hasDigit(line)) rows_.note(quote(line) + " is passed over: it marks no chunk");
            return true;
        }
        const std::vector<std::string_view> values(note->values.begin(), note->values.end());
        if (options_.wanted != Wanted::positions && !looksNumeric(values[named->seed]))
            parseInteger(values[named->seed]);
        rows_.addChosen(values, *named, note->units);
        ++labelledRows_;
        if (note->units) return true;
        if (note->strayNumbers >= 2 && !seedsOnly())
            rows_.note("only the numbers with labels are read");
        const bool hasHeight = std::ranges::count(note->names, "y") != 0 && !seedsOnly();
        if (labelledRows_ == 1 && hasHeight && options_.units == Units::chunks)
            rows_.note("x and z are read as chunks; if they are blocks, add --blocks");
        return true;
    }

    bool readAsRemarkedPairs(std::string_view line) {
        if (options_.wanted != Wanted::positions || options_.columns || belongsToWideTable())
            return false;
        const auto [pairs, remark] = splitOffRemark(line);
        const bool startsWithNumber = isInteger(fields_.values[0]);
        Fields cut;
        splitFields(pairs, kSpaces, cut);
        if (pairs == line || cut.values.size() < 2) return false;
        const u64 rowsBefore = rows_.count();
        split(pairs);
        readRecord(pairs);
        // Such as a time of day above a header.
        if (!startsWithNumber) labelledRows_ += rows_.count() - rowsBefore;
        if (!remark.empty() && (!std::exchange(notedRemark_, true) || hasDigit(remark)))
            rows_.note(quote(remark) + " is taken for a remark");
        return true;
    }

    bool mayHeadSeeds() const {
        if (std::ranges::any_of(fields_.values, looksNumeric)) return false;
        return (options_.columns && !header_) || headsSeeds(fields_);
    }

    // Under a header a # may be part of a name or a pattern, and a leading tab an empty column.
    void split(std::string_view line) {
        if (header_ && (header_->delimiter != kSpaces || header_->columns.pattern != kNoColumn)) {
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
        if (fields_.delimiter == '\t' && !header_ && !options_.columns) {
            const bool isIndented = line.starts_with('\t') && isInteger(fields_.values.back());
            refuseEmptyFirstColumn(isIndented);
            if (isIndented) split(text);
        }
        readRow();
    }

    // A leading tab is an indent, unless other rows have a value in its place.
    void refuseEmptyFirstColumn(bool isIndented) {
        if (!isIndented && !looksNumeric(fields_.values[0])) return;
        (isIndented ? indentedWidths_ : plainWidths_)
            .try_emplace(fields_.values.size(), lineNumber_);
        const auto indented = indentedWidths_.find(fields_.values.size());
        if (indented != indentedWidths_.end() && plainWidths_.contains(indented->first))
            file_.fail(indented->second, "a value is missing before the first tab");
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
                                                 : rows_.addUnnamed(values, fields_.delimiter);
        }
        if (mayRunOn && header_->width == 2 && header_->columns.x == 0)
            return rows_.addPairs(values);
        // A last column of text may hold the delimiter. After a number, the columns have shifted.
        const size_t width = header_->width;
        if (values.size() > width && isInteger(values[width - 1]) &&
            !trimmed(values[width]).starts_with('#'))
            fail<BadText>("the row has {} values, and the header only {}", values.size(), width);
        if (spaced && values.size() < width && header_->columns.last(options_.wanted) > 1)
            rows_.note("the row is shorter than the header, and is taken to lack its last values");
        for (size_t column = 0; column < values.size(); ++column)
            if (column != header_->columns.pattern) values[column] = withoutComment(values[column]);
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
        rows_.note(fmt::format("as the comment above says, x is column {} and z column {}",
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
        if (!std::ranges::all_of(numberColumns(), isName)) return std::nullopt;
        return options_.columns->qualifiedBy(names);
    }

    bool readAsHeader(std::string_view line) {
        const bool hasNumber = std::ranges::any_of(fields_.values, looksNumeric);
        if (hasNumber && (hasRows() || header_)) return false;
        const std::vector<std::string> names = columnNames(fields_);
        const std::optional<ColumnChoice> named = headerColumns(names);
        if (!named) return false;
        if (!hasRows() && rows_.count() != 0) {
            titleLines_ += rows_.count();
            rows_.forgetTitle();
        }
        header_ = {*named, names.size() + fields_.emptyAtEnd, fields_.delimiter};
        const bool isDoubtful =
            hasNumber || (options_.columns && !isKnownName(names[numberColumns()[0]]));
        if (isDoubtful) rows_.note(quote(line) + " is taken for a header");
        // A line with a number may have been meant as the only row.
        if (!hasNumber) rows_.allowNone();
        if (titleLines_ != 0) {
            rows_.note(counted(titleLines_, "line", "lines") +
                       " above this header taken for a title");
        }
        titleLines_ = 0;
        return true;
    }

    std::string advice() const {
        if (options_.wanted == Wanted::matches && fields_.values.size() > 3)
            return "; --columns X,Z,S names the columns of x, z and the seed";
        if (options_.wanted != Wanted::positions) return "";
        if (std::ranges::any_of(fields_.values, hasDigit)) return columnsAdvice(fields_.values);
        return " (rows are x z pairs, a header names x and z or needs --columns, and a comment "
               "starts with #)";
    }

    // A line that is no row counts as a title only if a header follows it.
    void readAsTitle(std::string cause) {
        const std::vector<std::string_view>& values = fields_.values;
        if (!header_ && !hasRows() && !options_.columns && !contains(cause, "--"))
            cause += advice();
        const bool startsLikeRow =
            values.size() >= 2 && isInteger(values[0]) && values[1].find_first_of("0123456789") < 3;
        if (hasRows() || header_ || startsLikeRow) file_.fail(lineNumber_, cause);
        if (titleLines_ == 0) titleError_ = file_.located(lineNumber_, cause);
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
    u64 labelledRows_ = 0;
    bool notedRemark_ = false;
    // The first line with each number of tab-separated values.
    std::map<size_t, u64> indentedWidths_;
    std::map<size_t, u64> plainWidths_;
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
