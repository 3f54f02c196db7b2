// Turns the rows of a file into positions and seeds, once its lines are cut into fields or JSON
// values.
#pragma once

#include "io/read/plain_rows.h"
#include "io/read/unnamed_columns.h"

namespace slime {

// The methods that take rows throw BadText.
class PositionRows {
public:
    PositionRows(LineReader& file, const ReadOptions& options, PositionList& list)
        : file_(file),
          options_(options),
          list_(list),
          plain_(file, options.threads),
          earlierRows_(std::max(list.positions.size(), list.seeds.size())),
          earlierNotes_(list.notes.size()) {}

    const ReadOptions& options() const { return options_; }
    u64 count() const { return count_; }

    // Lets the options stop a long read, and hear of it.
    void report() const {
        if (options_.stop != nullptr && *options_.stop) throw StoppedEarly();
        if (options_.onLongList)
            options_.onLongList(list_, earlierRows_ + count_ + plain_.rowsExpected());
    }

    // The line on which the next rows stand.
    void moveTo(u64 line) { line_ = line; }
    u64 line() const { return line_; }
    // A list of seeds may be empty, once it has shown itself to be one.
    void allowNone() { mayHaveNone_ = options_.wanted != Wanted::positions; }

    u64 textSeeds() const { return textSeeds_; }
    // Forgets all but the first rows.
    void keepFirst(u64 rows);
    // Forgets the last row if it is the same as the one before, and says so.
    bool dropIfRepeated();
    void markAsNotSlime(u64 firstRow);
    // Forgets all rows and the notes on them.
    void forgetTitle();

    // About the current line. Only the first few are kept, and the rest counted.
    void note(std::string_view text);

    void add(std::string_view x, std::string_view z);
    void addSeed(std::string_view seed);
    void addChosen(RowValues values, const ColumnChoice& columns, std::optional<Units> units = {});
    // Space-separated pairs, any number of them.
    void addPairs(RowValues values, std::optional<Units> units = {});
    // Columns without names: x, z, the seed and the rest, unless the options say otherwise.
    void addUnnamed(RowValues values, char delimiter = 0);

    // Goes on from a plain row with those like it, which can change nothing but the list.
    void addPlainRun(char delimiter, Units units);

    // Judges the rows as a whole.
    void finish();

private:
    void noteOnFile(const std::string& text) { list_.notes.push_back(file_.name() + ": " + text); }
    void takePosition(std::string_view x, std::string_view z, Units units);
    void takeQualifiers(RowValues values, const ColumnChoice& columns);
    void takeResult(RowValues values, const ColumnChoice& columns);
    void takeSeed(std::string_view field);
    void endRow();
    void addUnnamedSeeds(RowValues values, bool spaced);
    void addUnnamedBlock(RowValues values);
    void judgeSeeds();

    LineReader& file_;
    const ReadOptions& options_;
    PositionList& list_;
    PlainReader plain_;
    size_t earlierRows_;
    size_t earlierNotes_;
    u64 line_ = 0;
    u64 lastRowLine_ = 0;
    u64 count_ = 0;
    bool mayHaveNone_ = false;
    u64 droppedNotes_ = 0;
    std::optional<bool> valuesAreInParentheses_;
    UnnamedColumns unnamed_;
    bool hasUnnamedMatches_ = false;
    u64 textSeeds_ = 0;
    std::optional<size_t> guessedSeedColumn_;
};

}  // namespace slime
