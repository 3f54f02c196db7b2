// Turns the rows of a file into positions and seeds, once its lines are cut into fields or JSON
// values.
#pragma once

#include <span>

#include "io/read/position_reader.h"
#include "io/text/line_reader.h"

namespace slime {

// The methods that take rows throw BadText.
class PositionRows {
public:
    PositionRows(const LineReader& file, const ReadOptions& options, PositionList& list)
        : file_(file), options_(options), list_(list), earlierNotes_(list.notes.size()) {}

    const ReadOptions& options() const { return options_; }
    u64 count() const { return count_; }

    // The line on which the next rows stand.
    void moveTo(u64 line) { line_ = line; }
    // A list of seeds may be empty, once it has shown itself to be one.
    void allowNone() { mayHaveNone_ = options_.wanted != Wanted::positions; }

    bool holdsOnlyText() const { return textSeeds_ == count_; }
    // Forgets the text seeds that were read so far, and says how many they were.
    u64 takeBack();

    // Only the first few are kept.
    void note(std::string text);

    void add(std::string_view x, std::string_view z);
    void addSeed(std::string_view seed);
    void addChosen(std::span<const std::string_view> values, ColumnChoice columns);
    // Space-separated pairs, any number of them.
    void addPairs(std::span<const std::string_view> values);
    // Columns without names: x, z, the seed and the rest, unless the options say otherwise.
    void addUnnamed(std::span<const std::string_view> values, bool spaced = false);

    // Judges the rows as a whole.
    void finish();

private:
    void takePosition(std::string_view x, std::string_view z);
    void takeSeed(std::string_view field);
    void endRow();
    void addUnnamedSeeds(std::span<const std::string_view> values, bool spaced);
    void judgeSeeds();
    void judgePositions();

    const LineReader& file_;
    const ReadOptions& options_;
    PositionList& list_;
    size_t earlierNotes_;
    u64 line_ = 0;
    u64 count_ = 0;
    bool mayHaveNone_ = false;
    u64 valuesInParentheses_ = 0;
    size_t firstUnnamedWidth_ = 0;
    bool unnamedWidthsDiffer_ = false;
    bool sawGroupOfThreeDigits_ = false;
    u64 wideRows_ = 0;
    u64 rowsLikeXyz_ = 0;
    u64 textSeeds_ = 0;
    std::optional<size_t> guessedSeedColumn_;
};

}  // namespace slime
