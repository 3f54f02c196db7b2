// Turns the rows of a file into positions, once its lines are cut into fields or JSON values.
#pragma once

#include <span>

#include "io/line_reader.h"
#include "io/position_reader.h"

namespace slime {

// The methods that take rows throw BadText.
class PositionRows {
public:
    PositionRows(const ReadOptions& options, PositionList& list) : options_(options), list_(list) {}

    const ReadOptions& options() const { return options_; }
    u64 count() const { return count_; }

    // Only the first few are kept.
    void note(std::string text);

    void add(std::string_view x, std::string_view z);
    void addChosen(std::span<const std::string_view> values, ColumnChoice columns);
    // Space-separated pairs, any number of them.
    void addPairs(std::span<const std::string_view> values);
    // Columns without names: x, z and the rest, unless the options say otherwise.
    void addUnnamed(std::span<const std::string_view> values);

    // Judges the rows without names as a whole.
    void finish(const LineReader& file);

private:
    const ReadOptions& options_;
    PositionList& list_;
    u64 count_ = 0;
    u64 valuesInParentheses_ = 0;
    size_t firstUnnamedWidth_ = 0;
    bool unnamedWidthsDiffer_ = false;
    bool sawGroupOfThreeDigits_ = false;
    u64 wideRows_ = 0;
    u64 rowsLikeXyz_ = 0;
};

}  // namespace slime
