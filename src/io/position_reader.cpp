#include "io/position_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/json_positions.h"
#include "io/messages.h"

namespace slime {
namespace {

constexpr u64 kMaxTitleLines = 20;
constexpr u64 kMaxLinesInQuotes = 100;

struct Header {
    ColumnChoice columns;
    size_t width;
    char delimiter;
};

// Decides what each line is: blank, a comment, JSON, a title, a header or a row.
class Reader {
public:
    Reader(const std::string& path, const ReadOptions& options, PositionList& list)
        : file_(path), options_(options), list_(list), rows_(options, list), json_(file_, rows_) {}

    void read() {
        while (const std::optional<std::string_view> line = file_.next()) {
            lineNumber_ = file_.lineNumber();
            const std::string_view text = trimmed(*line);
            if (text.starts_with('#') || text.starts_with("\"#")) {
                if (rows_.count() == 0) comment_ = text.substr(text.find('#') + 1);
            } else if (JsonPositions::startsIn(text)) {
                json_.read(text);
            } else {
                readTableLine(*line);
            }
            if (rows_.count() != 0) refuseUnclaimedTitle();
        }
        refuseUnclaimedTitle();
        rows_.finish(file_);
    }

private:
    void readTableLine(std::string_view line) {
        try {
            line = splitRecord(line);
            if (!fields_.values.empty()) readRecord(line);
        } catch (const BadText& error) {
            readHeaderOrTitle(error);
        }
    }

    // Under a header a # may be part of a name, and a leading tab an empty column.
    void split(std::string_view line) {
        if (header_ && header_->delimiter != kSpaces) {
            splitFields(line, header_->delimiter, fields_);
            if (fields_.delimiter == header_->delimiter) return;
        }
        splitFields(withoutComment(line), kSpaces, fields_);
    }

    std::string_view splitRecord(std::string_view line) {
        split(line);
        if (!fields_.quoteIsOpen) return line;
        record_ = line;
        while (fields_.quoteIsOpen) {
            const std::optional<std::string_view> more = file_.next();
            if (!more || file_.lineNumber() > lineNumber_ + kMaxLinesInQuotes ||
                record_.size() + more->size() > kMaxLineBytes) {
                file_.fail(lineNumber_, "a quote is opened and not closed");
            }
            split((record_ += ' ') += *more);
        }
        return record_;
    }

    void readRecord(std::string_view line) {
        if (!comment_.empty() && !header_ && !options_.columns) adoptCommentAsHeader();
        const std::string_view text = trimmed(withoutComment(line));
        const std::vector<std::string_view> rows = bracketedRows(text);
        for (const std::string_view row : rows) {
            split(row);
            readRow();
        }
        if (!rows.empty()) return;
        if (line.starts_with('\t') && !header_ && !options_.columns) {
            if (asInteger(fields_.values.back())) split(text);
        }
        readRow();
    }

    void readRow() {
        std::vector<std::string_view>& values = fields_.values;
        const bool spaced = fields_.delimiter == kSpaces;
        if (!header_) {
            return spaced && !options_.columns ? rows_.addPairs(values) : rows_.addUnnamed(values);
        }
        if (spaced && header_->width == 2 && header_->columns.x == 0) return rows_.addPairs(values);
        // A last column of text may hold the delimiter. After a number, the columns have shifted.
        if (values.size() > header_->width && asInteger(values[header_->width - 1])) {
            if (!trimmed(values[header_->width]).starts_with('#')) {
                throw BadText(fmt::format("the row has {} values, and the header only {}",
                                          values.size(), header_->width));
            }
        }
        for (std::string_view& value : values) value = withoutComment(value);
        rows_.addChosen(values, header_->columns);
    }

    // As in "# z,x,note" right above the rows. Prose that merely mentions x and z is no header.
    void adoptCommentAsHeader() {
        const std::string comment = std::exchange(comment_, {});
        Fields fields;
        splitFields(std::string_view(comment).substr(comment.find(':') + 1), kSpaces, fields);
        const std::vector<std::string> names = columnNames(fields);
        const bool listsColumns =
            fields.delimiter != kSpaces || std::ranges::all_of(names, isKnownName);
        if (!listsColumns || names.size() != fields_.values.size()) return;
        if (const std::optional<ColumnChoice> columns = namedColumns(names)) {
            header_ = {*columns, names.size(), fields_.delimiter};
            // "# x z" says no more than the default, and should forbid no more.
            if (names.size() == 2 && columns->x == 0) header_.reset();
        }
    }

    std::optional<ColumnChoice> namedColumns(std::span<const std::string> names) const {
        try {
            return chooseColumns(names, options_.units);
        } catch (const BadText& error) {
            file_.fail(lineNumber_, error.what());
        }
    }

    // With --columns, any names will do above the first row.
    std::optional<ColumnChoice> headerColumns(std::span<const std::string> names) const {
        if (!options_.columns) return namedColumns(names);
        const auto [x, z] = *options_.columns;
        const auto isName = [&](size_t column) {
            return column < names.size() && !names[column].empty() && names[column][0] > '9' &&
                   (rows_.count() == 0 || isKnownName(names[column]));
        };
        return isName(x) && isName(z) ? options_.columns : std::nullopt;
    }

    void readHeaderOrTitle(const BadText& notARow) {
        const std::vector<std::string> names = columnNames(fields_);
        const bool hasNumbers = std::ranges::any_of(
            fields_.values, [](std::string_view value) { return asInteger(value).has_value(); });
        const bool mayBeHeader = rows_.count() == 0 || !hasNumbers;
        if (const auto columns = mayBeHeader ? headerColumns(names) : std::nullopt) {
            header_ = {*columns, names.size(), fields_.delimiter};
            if (titleLines_ != 0) {
                list_.notes.push_back(fmt::format("{}: {} above the header taken for a title",
                                                  file_.name(),
                                                  counted(titleLines_, "line", "lines")));
            }
            titleLines_ = 0;
            return;
        }
        if (rows_.count() != 0 || header_) file_.fail(lineNumber_, notARow.what());
        if (titleLines_ == 0) {
            const char* hint =
                hasNumbers ? "" : " (a header must name x and z; start a note with #)";
            titleError_ = file_.located(lineNumber_, notARow.what() + std::string(hint));
        }
        if (++titleLines_ > kMaxTitleLines) refuseUnclaimedTitle();
    }

    // A line that is no row counts as a title only if a header follows it.
    void refuseUnclaimedTitle() const {
        if (titleLines_ != 0) throw std::runtime_error(titleError_);
    }

    LineReader file_;
    const ReadOptions& options_;
    PositionList& list_;
    PositionRows rows_;
    JsonPositions json_;
    u64 lineNumber_ = 0;
    std::string record_;
    Fields fields_;
    std::optional<Header> header_;
    std::string comment_;
    u64 titleLines_ = 0;
    std::string titleError_;
};

}  // namespace

void readPositions(const std::string& path, const ReadOptions& options, PositionList& list) {
    Reader(path, options, list).read();
}

}  // namespace slime
