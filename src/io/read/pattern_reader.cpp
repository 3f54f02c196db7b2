#include "io/read/pattern_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "io/text/line_reader.h"
#include "io/text/messages.h"
#include "io/text/numbers.h"

namespace slime {
namespace {

constexpr std::string_view kMarks = "#.?X";
constexpr std::string_view kBits = "10?X";

// `show` puts a space between the cells of a row, and a spreadsheet its delimiter.
bool isSpaced(std::string_view row) {
    for (size_t i = 1; i < row.size(); i += 2)
        if (row[i] != row[1]) return false;
    return row.size() >= 3 && row.size() % 2 == 1 && row.find_first_of(" ,;\t") == 1;
}

// On a terminal, `show` starts each row with its z, in blocks and in chunks.
std::string_view withoutLabels(std::string_view line) {
    const size_t cells = line.find_first_of("#.");
    if (cells == std::string_view::npos) return line;
    const std::string_view labels = trimmed(line.substr(0, cells));
    const size_t gap = std::min(labels.find(' '), labels.size());
    const std::optional<i64> block = asInteger(labels.substr(0, gap));
    return block && asInteger(labels.substr(gap)) == *block >> 4 ? line.substr(cells) : line;
}

// Of the rows of 1 and 0, only one such as 1X1 could be taken for a size, and it is.
bool isSize(std::string_view text) {
    if (!hasDigit(text.substr(0, 1)) || text.find('/') != std::string_view::npos) return false;
    const bool isRow = text.find_first_not_of("10?X ,;\t") == std::string_view::npos;
    const size_t times = text.find('X');
    return !isRow || (times != std::string_view::npos && asInteger(text.substr(0, times)) > 0 &&
                      asInteger(text.substr(times + 1)) > 0);
}

std::string neitherSizeNorRows(std::string_view text) {
    return quote(text) + " is neither a size such as 5x5 nor rows of # . and ?";
}

// Collects rows, and throws BadText at the first fault.
class Drawing {
public:
    // A block's size, or rows split by /.
    void addLine(std::string_view line) {
        line = withoutLabels(line);
        const std::string_view text = trimmed(line);
        if (isBlock_) throw BadText("a size and rows are both given: keep one");
        if (rows_.empty() && isSize(text)) return addBlock(text);
        const bool hasSlashes = text.find('/') < text.size() - 1;
        for (bool isFirst = true; !trimmed(line).empty(); isFirst = false) {
            const std::string_view row = line.substr(0, line.find('/'));
            // In "## / ##", the first row has no slash to keep its distance from.
            if (!(isFirst && hasSlashes)) checkIndent(row);
            addRow(trimmed(row));
            line.remove_prefix(std::min(line.size(), row.size() + 1));
        }
    }

    DrawnPattern finish() const {
        const auto asksNothing = [](const std::string& row) {
            return row.find_first_not_of('?') == std::string::npos;
        };
        if (std::ranges::all_of(rows_, asksNothing))
            throw BadText(
                hasX_ ? "there is no # or . in any row: write # for slime, since X is either"
                      : "there is no # or . in any row");
        DrawnPattern drawn = DrawnPattern::of(rows_);
        drawn.isAmbiguous = hasX_ && drawn.pattern.slime().empty();
        return drawn;
    }

private:
    void addBlock(std::string_view size) {
        for (const std::string_view times : {"x", "X", "\xC3\x97"}) {
            const size_t at = size.find(times);
            if (at == std::string_view::npos) continue;
            const i64 width = parseInteger(size.substr(0, at));
            const i64 height = parseInteger(size.substr(at + times.size()));
            if (std::min(width, height) < 1 || std::max(width, height) > kMaxPatternSide)
                fail<BadText>("a block is from 1x1 to {0}x{0}", kMaxPatternSide);
            rows_.assign(size_t(height), std::string(size_t(width), '#'));
            isBlock_ = true;
            return;
        }
        throw BadText(neitherSizeNorRows(size));
    }

    void checkIndent(std::string_view row) {
        const std::string_view indent = row.substr(0, row.find(trimmed(row)));
        if (!indent_) indent_ = indent;
        if (indent == indent_ || trimmed(row).empty()) return;
        fail<BadText>("row {} is indented unlike the one before: write . or ? for a gap",
                      rows_.size() + 1);
    }

    void addRow(std::string_view typed) {
        const size_t number = rows_.size() + 1;
        if (rows_.empty()) isSpaced_ = isSpaced(typed);
        if (isSpaced_ && !isSpaced(typed))
            fail<BadText>("row {} is not spaced as row 1 is: write . or ? for a gap", number);
        std::string row;
        for (size_t i = 0; i < typed.size(); i += isSpaced_ ? 2 : 1) row += typed[i];
        if (const size_t first = row.find_first_of("#.10");
            cells_.empty() && first != std::string::npos)
            cells_ = hasDigit(row.substr(first, 1)) ? kBits : kMarks;
        const std::string_view cells = cells_.empty() ? kMarks : cells_;
        if (const size_t at = row.find_first_not_of(cells); at != std::string::npos) {
            fail<BadText>(
                "row {}, column {}: {} is not {} (slime), {} (not slime), or ? or X (either)",
                number, at + 1, quote(row.substr(at, row.find_first_of(cells, at) - at)), cells[0],
                cells[1]);
        }
        if (number > kMaxPatternSide || row.size() > kMaxPatternSide)
            fail<BadText>("row {0} takes it past the limit of {1}x{1}", number, kMaxPatternSide);
        if (!rows_.empty() && row.size() != rows_.front().size()) {
            fail<BadText>("row {} has {}, but row 1 has {}", number,
                          counted(row.size(), "cell", "cells"), rows_.front().size());
        }
        hasX_ |= contains(row, "X");
        for (char& cell : row) cell = "#.??"[cells.find(cell)];
        rows_.push_back(std::move(row));
    }

    std::vector<std::string> rows_;
    std::optional<std::string> indent_;
    std::string_view cells_;
    bool isSpaced_ = false;
    bool isBlock_ = false;
    bool hasX_ = false;
};

}  // namespace

DrawnPattern DrawnPattern::of(std::vector<std::string> rows) {
    std::vector<Cell> slime;
    std::vector<Cell> notSlime;
    for (size_t z = 0; z < rows.size(); ++z) {
        for (size_t x = 0; x < rows[z].size(); ++x)
            if (rows[z][x] != '?')
                (rows[z][x] == '#' ? slime : notSlime).push_back({i32(x), i32(z)});
    }
    const auto width = u32(rows.front().size());
    const auto height = u32(rows.size());
    const bool solid = slime.size() == size_t{width} * height;
    std::string text =
        solid ? fmt::format("{}x{}", width, height) : fmt::to_string(fmt::join(rows, "/"));
    return {Pattern(slime, notSlime), width, height, std::move(text), std::move(rows)};
}

std::string DrawnPattern::name() const {
    constexpr size_t kLongestShown = 40;
    return text.size() <= kLongestShown ? text : fmt::format("the {}x{} pattern", width, height);
}

DrawnPattern parsePattern(std::string_view text) {
    try {
        Drawing drawing;
        // These are more likely half a size than a row.
        if (text == "1" || text == "10" || text == "11") throw BadText(neitherSizeNorRows(text));
        if (!trimmed(text).empty()) drawing.addLine(text);
        return drawing.finish();
    } catch (const BadText& error) {
        const bool mayBePath = text.ends_with(".txt");
        fail("the pattern: {}{}", error.what(),
             mayBePath ? "; for a file, use --pattern-file" : "");
    }
}

DrawnPattern parseMask(std::string_view text) {
    constexpr i32 kRadius = 8;
    if (text != "ring" && text != "disc") {
        if (!text.empty() && std::islower(u8(text.front())) != 0)
            fail("a mask is ring, disc, WxH or rows of # and ., and not {}", quote(text));
        DrawnPattern drawn = parsePattern(text);
        if (drawn.pattern.slime().empty()) fail("a mask needs a # for a chunk that counts");
        return drawn;
    }
    const auto [nearest, furthest] = text == "ring" ? std::pair(2, 64) : std::pair(0, 68);
    std::vector<std::string> rows;
    for (i32 dz = -kRadius; dz <= kRadius; ++dz) {
        std::string& row = rows.emplace_back();
        for (i32 dx = -kRadius; dx <= kRadius; ++dx)
            row += dx * dx + dz * dz >= nearest && dx * dx + dz * dz <= furthest ? '#' : '.';
    }
    DrawnPattern drawn = DrawnPattern::of(rows);
    drawn.text = text;
    return drawn;
}

DrawnPattern readPatternFile(const std::string& path) {
    LineReader file(path);
    try {
        Drawing drawing;
        u64 lastRow = 0;
        while (const std::optional<std::string_view> line = file.next()) {
            if (trimmed(*line).empty()) continue;
            if (lastRow != 0 && file.lineNumber() != lastRow + 1) {
                file.fail(lastRow + 1,
                          "a blank line splits the pattern: remove it or fill it with ?");
            }
            drawing.addLine(*line);
            lastRow = file.lineNumber();
        }
        return drawing.finish();
    } catch (const BadText& error) {
        file.fail(std::max<u64>(file.lineNumber(), 1), error.what());
    }
}

}  // namespace slime
