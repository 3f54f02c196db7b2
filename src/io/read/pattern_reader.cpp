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

// Collects rows, and throws BadText at the first fault.
class Drawing {
public:
    // A block's size, or rows split by /.
    void addLine(std::string_view line) {
        if (std::isdigit(u8(line.front())) != 0 && rows_.empty()) return addBlock(line);
        while (!line.empty()) {
            const std::string_view row = line.substr(0, line.find('/'));
            addRow(trimmed(row));
            line.remove_prefix(std::min(line.size(), row.size() + 1));
        }
    }

    DrawnPattern finish() const {
        const auto asksNothing = [](const std::string& row) {
            return row.find_first_not_of('?') == std::string::npos;
        };
        if (std::ranges::all_of(rows_, asksNothing)) throw BadText("there is no # or . in any row");
        return DrawnPattern::of(rows_);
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
            return;
        }
        throw BadText(quote(size) + " is neither a size such as 5x5 nor rows of # . and ?");
    }

    void addRow(std::string_view row) {
        const size_t number = rows_.size() + 1;
        if (const size_t at = row.find_first_not_of("#.?X"); at != std::string_view::npos) {
            fail<BadText>(
                "row {}, column {}: {} is not # (slime), . (not slime), or ? or X (either)", number,
                at + 1, quote(row.substr(at, row.find_first_of("#.?X", at) - at)));
        }
        if (number > kMaxPatternSide || row.size() > kMaxPatternSide)
            fail<BadText>("row {0} takes it past the limit of {1}x{1}", number, kMaxPatternSide);
        if (!rows_.empty() && row.size() != rows_.front().size()) {
            fail<BadText>("row {} has {}, but row 1 has {}", number,
                          counted(row.size(), "cell", "cells"), rows_.front().size());
        }
        std::ranges::replace(rows_.emplace_back(row), 'X', '?');
    }

    std::vector<std::string> rows_;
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
        if (!trimmed(text).empty()) drawing.addLine(trimmed(text));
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
            drawing.addLine(trimmed(*line));
            lastRow = file.lineNumber();
        }
        return drawing.finish();
    } catch (const BadText& error) {
        file.fail(std::max<u64>(file.lineNumber(), 1), error.what());
    }
}

}  // namespace slime
