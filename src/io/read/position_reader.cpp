#include "io/read/position_reader.h"

#include <algorithm>
#include <utility>

#include "io/read/json_positions.h"
#include "io/read/plain_rows.h"
#include "io/read/player_notes.h"
#include "io/read/table.h"
#include "io/text/messages.h"
#include "io/text/pasted_seed.h"

namespace slime {
namespace {

constexpr u64 kMaxTitleLines = 20;
constexpr u64 kLinesBetweenReports = 1 << 16;

// Decides what each line is: blank, a comment, JSON, a title, a header, a row or a player's note.
class Reader {
public:
    Reader(LineReader& file, const ReadOptions& options, PositionList& list)
        : file_(file),
          options_(options),
          rows_(file, options, list),
          json_(file, rows_),
          table_(file, rows_) {}

    void read() {
        while (const std::optional<std::string_view> line = file_.next()) {
            lineNumber_ = file_.lineNumber();
            rows_.moveTo(lineNumber_);
            const std::string_view text = trimmed(*line);
            reportIfDue();
            const std::optional<char> plainDelimiter = plainDelimiterOf(*line);
            const u64 rowsBefore = rows_.count();
            if (isComment(text))
                readComment(text);
            else if (JsonPositions::startsIn(text) ||
                     (seedsOnly() && text.starts_with('[') && !contains(text, "Seed: [")))
                json_.read(text);
            else
                readTableLine(*line);
            if (!hasRows()) continue;
            refuseUnclaimedTitle();
            if (plainDelimiter && rows_.count() > rowsBefore) table_.readPlainRun(*plainDelimiter);
        }
        refuseUnclaimedTitle();
        rows_.finish();
    }

private:
    bool seedsOnly() const { return options_.wanted == Wanted::seeds; }
    RowValues values() const { return table_.fields().values; }

    void reportIfDue() {
        if (lineNumber_ < nextReportLine_) return;
        nextReportLine_ = lineNumber_ + kLinesBetweenReports;
        rows_.report();
    }

    // A few text seeds or labelled lines at the top turn out to be a title if a header follows.
    bool hasRows() const {
        const u64 wordy = labelledRows_ + (seedsOnly() ? rows_.textSeeds() : 0);
        return rows_.count() > (!table_.hasHeader() && wordy >= rows_.count() ? kMaxTitleLines : 0);
    }

    bool isComment(std::string_view text) const {
        if (text.starts_with("\"#")) return !table_.readsAsRow(text);
        return text.starts_with('#') && !table_.startsWithPattern(text);
    }

    // Prose may have numbers in it too, but not where a row has them.
    bool mayBeData(std::string_view text, std::string_view comment) const {
        if (seedsOnly() && !comment.empty() && comment.find_first_of("# \t") != 0) return true;
        try {
            if (!hasDigit(text)) return false;
            if (table_.readsAsRow(text) || table_.readsAsRow(comment)) return true;
            const std::optional<PlayerNote> note = parsePlayerNote(comment);
            return note && (seedsOnly() || namesBothAxes(note->names));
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
            table_.expectNames(std::move(names));
        } else if (mayBeData(text, comment)) {
            rows_.note(seedsOnly()
                           ? "taken for a comment; if it is a seed, give it with --seed-text"
                           : "taken for a comment; in a row, a first value with a # needs quotes");
        }
    }

    void readTableLine(std::string_view line) {
        const u64 rowsBefore = rows_.count();
        const u64 textSeedsBefore = rows_.textSeeds();
        try {
            line = table_.splitRecord(line);
            if (values().empty()) return;
            if (!(seedsOnly() && readAsOtherThanTextSeed(line))) table_.readRecord(line);
        } catch (const BadText& error) {
            rows_.keepFirst(rowsBefore);
            readRefusedLine(line, error);
        }
        if (rows_.count() > rowsBefore) {
            noteLostComment(line, rows_.textSeeds() > textSeedsBefore);
            heedRemark(line, rowsBefore);
        };
    }

    // Any text is a seed, so these would not fail as a row.
    bool readAsOtherThanTextSeed(std::string_view line) {
        const bool hasLabel =
            line.find_first_of(":=") != std::string_view::npos && !looksNumeric(values()[0]);
        // A link's # starts no comment.
        if (values().size() == 1 && contains(values()[0], "/") && !options_.isForEarlierRun)
            if (const std::optional<i64> linked = seedNamedBy(line))
                return rows_.addSeed(std::to_string(*linked)), true;
        return (hasLabel && !options_.columns && readAsNote(line)) ||
               (mayHeadSeeds() && readAsHeader(line));
    }

    void readRefusedLine(std::string_view line, const BadText& notARow) {
        const u64 rowsBefore = rows_.count();
        try {
            // "Seed: 5 X: 1 Z: 2" has all the names of a header.
            const bool spaced = table_.fields().delimiter == kSpaces;
            if ((spaced && readAsNote(line)) || readAsHeader(line) ||
                (!spaced && readAsNote(line)) || readAsRemarkedPairs(line))
                return;
            readAsTitle(withAdvice(notARow.what()));
        } catch (const BadText& error) {
            rows_.keepFirst(rowsBefore);
            table_.split(line);
            readAsTitle(error.what());
        }
    }

    void noteLostComment(std::string_view line, bool hasTextSeed) {
        if (options_.wanted != Wanted::positions && !table_.columns().hasDrawing() &&
            contains(line, "#")) {
            const std::string_view kept = withoutComment(line);
            if (kept != line && (hasTextSeed || (!kept.empty() && hasDigit({&kept.back(), 1}))))
                rows_.note(
                    quote(line.substr(kept.size())) +
                    " is taken for a comment; if it is part of the seed, put the seed in quotes");
        }
    }

    void heedRemark(std::string_view line, u64 rowsBefore) {
        if (seedsOnly() || table_.columns().slime != kNoColumn ||
            !(contains(line, "lime") || contains(line, "LIME")))
            return;
        const std::string words = plainName(line);
        if (contains(words, "notslime") || contains(words, "noslime") ||
            contains(words, "notaslime"))
            rows_.markAsNotSlime(rowsBefore);
    }

    bool readAsNote(std::string_view line) {
        std::optional<PlayerNote> note =
            table_.isOfWideTable() ? std::nullopt : parsePlayerNote(line);
        if (!note || (note->names.empty() && seedsOnly())) return false;
        if (note->suggestsBlocks && !options_.isForEarlierRun) note->units = Units::blocks;
        const std::optional<ColumnChoice> named =
            chooseColumns(note->names, note->units.value_or(options_.units), options_.wanted);
        if (options_.readsY && note->debugLine > debugLine_ && debugLine_ != 0 && named &&
            named->y == kNoColumn)
            return true;
        if (!named) {
            if (hasDigit(line) && note->debugLine == 0)
                rows_.note(quote(line) + " is passed over: it marks no chunk");
            return true;
        }
        if (named->units == Units::chunks && !note->units && options_.units == Units::blocks)
            throw BadText("the line says chunks: leave out --blocks");
        const std::vector<std::string_view> labelled(note->values.begin(), note->values.end());
        if (options_.wanted != Wanted::positions && !looksNumeric(labelled[named->seed]))
            parseInteger(labelled[named->seed]);
        rows_.addChosen(labelled, *named, note->units);
        // F3 shows one place in several ways.
        const u32 lineBefore = std::exchange(debugLine_, note->debugLine);
        if (lineBefore == 0 || lineBefore >= debugLine_ || !rows_.dropIfRepeated()) ++labelledRows_;
        if (note->strayNumbers >= 2 && !seedsOnly())
            rows_.note("only the numbers with labels are read");
        return true;
    }

    bool readAsRemarkedPairs(std::string_view line) {
        if (options_.wanted != Wanted::positions || options_.columns || table_.isOfWideTable())
            return false;
        const auto [pairs, remark] = splitOffRemark(line);
        const bool startsWithNumber = !values().empty() && isInteger(values()[0]);
        Fields cut;
        splitFields(pairs, kSpaces, cut);
        if (pairs == line || cut.values.size() < 2) return false;
        const u64 rowsBefore = rows_.count();
        table_.split(pairs);
        table_.readRecord(pairs);
        // Such as a time of day above a header.
        if (!startsWithNumber) labelledRows_ += rows_.count() - rowsBefore;
        const std::optional<bool> isSlime =
            options_.isForEarlierRun ? std::nullopt : asFlag(remark);
        if (isSlime == false) rows_.markAsNotSlime(rowsBefore);
        if (!remark.empty() && !isSlime && (!std::exchange(notedRemark_, true) || hasDigit(remark)))
            rows_.note(quote(remark) + " is taken for a remark");
        return true;
    }

    bool mayHeadSeeds() const {
        if (std::ranges::any_of(values(), looksNumeric)) return false;
        return (options_.columns && !table_.hasHeader()) || headsSeeds(table_.fields());
    }

    bool readAsHeader(std::string_view line) {
        const bool hasNumber = std::ranges::any_of(values(), looksNumeric);
        const bool followsRows = hasRows();
        if ((hasNumber && (followsRows || table_.hasHeader())) || !table_.adoptAsHeader())
            return false;
        if (!followsRows && rows_.count() != 0) {
            titleLines_ += rows_.count();
            rows_.forgetTitle();
        }
        // A line with a number may have been meant as a row, so it is no proof of an empty list.
        const bool mayBeRow = hasNumber || hasDigit(line.substr(withoutComment(line).size()));
        if (mayBeRow || table_.headerHasUnknownNames())
            rows_.note(quote(line) + " is taken for a header");
        if (!mayBeRow) rows_.allowNone();
        if (titleLines_ != 0) {
            rows_.note(counted(titleLines_, "line", "lines") +
                       " above this header taken for a title");
        }
        titleLines_ = 0;
        return true;
    }

    std::string advice() const {
        if (options_.wanted == Wanted::matches && values().size() > 3)
            return "; --columns X,Z,S names the columns of x, z and the seed";
        if (options_.wanted != Wanted::positions) return "";
        if (options_.readsY) return " (rows are x y z, and a comment starts with #)";
        if (std::ranges::any_of(values(), hasDigit)) return columnsAdvice(values());
        return " (rows are x z pairs, a header names x and z or needs --columns, and a comment "
               "starts with #)";
    }

    std::string withAdvice(const std::string& cause) const {
        const bool isSettled =
            table_.hasHeader() || hasRows() || options_.columns || contains(cause, "--");
        return isSettled ? cause : cause + advice();
    }

    // A line that is no row counts as a title only if a header follows it.
    void readAsTitle(const std::string& cause) {
        const bool startsLikeRow = values().size() >= 2 && isInteger(values()[0]) &&
                                   values()[1].find_first_of("0123456789") < 3;
        if (hasRows() || table_.hasHeader() || startsLikeRow) file_.fail(lineNumber_, cause);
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
    Table table_;
    u64 lineNumber_ = 0;
    u64 nextReportLine_ = kLinesBetweenReports;
    u64 labelledRows_ = 0;
    u32 debugLine_ = 0;
    bool notedRemark_ = false;
    u64 titleLines_ = 0;
    std::string titleError_;
};

}  // namespace

world::Point3 parseBlock(std::string_view x, std::string_view y, std::string_view z) {
    // No data pack can make a world taller.
    constexpr i64 kFurthestY = 2032;
    const i64 height = parseCoordinateAsGiven(y, Units::blocks);
    if (std::abs(height) > kFurthestY)
        fail<BadText>("no world reaches y = {}: the order is x, y, z", height);
    return {parseCoordinateAsGiven(x, Units::blocks), i32(height),
            parseCoordinateAsGiven(z, Units::blocks)};
}

void readPositions(const std::string& path, const ReadOptions& options, PositionList& list) {
    LineReader file(path);
    readPositions(file, options, list);
}

void readPositions(LineReader& file, const ReadOptions& options, PositionList& list) {
    Reader(file, options, list).read();
}

}  // namespace slime
