#include "io/text/fields.h"

#include <algorithm>

#include "io/text/line_reader.h"
#include "io/text/numbers.h"

namespace slime {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kInsideQuotes = kNowhere - 1;

bool isDelimiter(char byte) { return byte == ',' || byte == ';' || byte == '\t'; }

// A quote opens only at the start of a field, so that an inch mark in a note is just a byte.
template <class Wanted>
size_t findUnquoted(std::string_view text, Wanted wanted) {
    bool atFieldStart = true;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"' && atFieldStart) {
            i = text.find('"', i + 1);
            if (i == kNowhere) return kInsideQuotes;
        } else if (wanted(text[i])) {
            return i;
        } else if (text[i] != ' ') {
            atFieldStart = isDelimiter(text[i]);
        }
    }
    return kNowhere;
}

void splitAt(std::string_view line, char delimiter, Fields& fields) {
    fields.values.clear();
    fields.emptyAtEnd = 0;
    fields.delimiter = delimiter;
    for (size_t end = 0; end < kInsideQuotes;) {
        end = findUnquoted(line, [&](char byte) { return byte == delimiter; });
        const std::string_view value = line.substr(0, end);
        if (delimiter != kSpaces || !unwrapped(value).empty()) fields.values.push_back(value);
        line.remove_prefix(std::min(line.size(), value.size() + 1));
        fields.quoteIsOpen = end == kInsideQuotes;
    }
    while (!fields.values.empty() && unwrapped(fields.values.back()).empty()) {
        fields.values.pop_back();
        ++fields.emptyAtEnd;
    }
}

}  // namespace

void splitFields(std::string_view line, char preferred, Fields& fields) {
    if (preferred != kSpaces && line.find(preferred) != kNowhere)
        return splitAt(line, preferred, fields);
    const size_t first = findUnquoted(line, isDelimiter);
    splitAt(line, first < line.size() ? line[first] : kSpaces, fields);
    // A spreadsheet pads "1 2" to "1 2,,".
    if (fields.values.size() == 1 && !fields.quoteIsOpen)
        splitAt(fields.values[0], kSpaces, fields);
}

std::string_view joined(std::span<const std::string_view> values) {
    return {values.front().begin(), values.back().end()};
}

std::string_view withoutComment(std::string_view line) {
    return line.substr(0, findUnquoted(line, [](char byte) { return byte == '#'; }));
}

std::optional<std::string_view> spreadsheetErrorIn(std::string_view line) {
    Fields fields;
    splitFields(line, kSpaces, fields);
    const std::string_view first = fields.values.empty() ? "" : unwrapped(fields.values[0]);
    for (const std::string_view error :
         {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"}) {
        if (first == error) return first;
    }
    // A number too wide for its column.
    const bool isHashes = first.size() >= 4 && first.find_first_not_of('#') == kNowhere;
    if (isHashes && fields.delimiter != kSpaces && fields.values.size() >= 2) return first;
    return std::nullopt;
}

std::vector<std::string_view> bracketedRows(std::string_view line) {
    constexpr std::string_view kBrackets = "()[]{}";
    constexpr std::string_view kSeparators = " \t,;";
    if (line.empty() || kBrackets.find(line.front()) == kNowhere) return {};
    std::vector<std::string_view> rows;
    while (!line.empty()) {
        const std::string_view piece = line.substr(0, line.find_first_of(kBrackets));
        if (piece.find_first_not_of(kSeparators) != kNowhere) rows.push_back(trimmed(piece));
        line.remove_prefix(std::min(line.size(), piece.size() + 1));
    }
    const auto isRow = [&](std::string_view row) {
        const size_t separator = row.find_first_of(kSeparators);
        return separator != 0 && separator != kNowhere;
    };
    if (rows.size() < 2 || !std::ranges::all_of(rows, isRow)) rows.clear();
    return rows;
}

}  // namespace slime
