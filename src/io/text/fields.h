// Cuts one line of a table into fields.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace slime {

// Stands for any run of spaces.
constexpr char kSpaces = ' ';

struct Fields {
    // Empty ones at the end are dropped.
    std::vector<std::string_view> values;
    size_t emptyAtEnd = 0;
    char delimiter = kSpaces;
    // A quoted field goes on in the next line.
    bool quoteIsOpen = false;
};

// Splits at `preferred` if the line has it, or else at the first comma, semicolon or tab that it
// has.
void splitFields(std::string_view line, char preferred, Fields& fields);

// The stretch of their line that these values cover.
std::string_view joined(std::span<const std::string_view> values);

// Up to the first # that is outside quotes.
std::string_view withoutComment(std::string_view line);

// Such as #N/A at the start of a row, which would pass for a comment.
std::optional<std::string_view> spreadsheetErrorIn(std::string_view line);

// The rows of a line such as "(1, 2), (3, 4)". Nothing for any other line.
std::vector<std::string_view> bracketedRows(std::string_view line);

}  // namespace slime
