#include "io/read/drawings.h"

#include <fmt/ranges.h>

#include <cctype>
#include <map>
#include <set>

#include "io/text/line_reader.h"
#include "io/text/messages.h"

namespace slime {
namespace {

using Rows = std::vector<std::string>;

constexpr size_t kFontHeight = 5;

// Each glyph's five rows, one after the other. Every slime chunk makes a pattern ten times as rare,
// so the strokes are as few as can be read.
std::string_view glyphOf(char letter) {
    static const std::map<char, std::string_view> font = {{'A', ".#.#.#####.##.#"},
                                                          {'B', "##.#.###.#.###."},
                                                          {'C', ".###..#..#...##"},
                                                          {'D', "##.#.##.##.###."},
                                                          {'E', "####..##.#..###"},
                                                          {'F', "####..##.#..#.."},
                                                          {'G', ".###..#.##.#.##"},
                                                          {'H', "#.##.#####.##.#"},
                                                          {'I', "#####"},
                                                          {'J', "..#..#..##.#.#."},
                                                          {'K', "#.##.###.#.##.#"},
                                                          {'L', "#..#..#..#..###"},
                                                          {'M', "#...###.###.#.##...##...#"},
                                                          {'N', "#..###.##.###..##..#"},
                                                          {'O', ".#.#.##.##.#.#."},
                                                          {'P', "##.#.###.#..#.."},
                                                          {'Q', ".#.#.##.#.#...#"},
                                                          {'R', "##.#.###.#.##.#"},
                                                          {'S', ".###...#...###."},
                                                          {'T', "###.#..#..#..#."},
                                                          {'U', "#.##.##.##.####"},
                                                          {'V', "#.##.##.##.#.#."},
                                                          {'W', "#...##...##.#.##.#.#.#.#."},
                                                          {'X', "#.##.#.#.#.##.#"},
                                                          {'Y', "#.##.#.#..#..#."},
                                                          {'Z', "###..#.#.#..###"},
                                                          {'0', "####.##.##.####"},
                                                          {'1', ".###.#.#.#"},
                                                          {'2', "##...#.#.#..###"},
                                                          {'3', "##...#.#...###."},
                                                          {'4', "#.##.####..#..#"},
                                                          {'5', "####..##...###."},
                                                          {'6', ".###..####.####"},
                                                          {'7', "###..#.#..#..#."},
                                                          {'8', "####.#####.####"},
                                                          {'9', "####.####..###."},
                                                          {'!', "###.#"},
                                                          {'?', "##...#.#.....#."},
                                                          {'.', "....#"},
                                                          {':', ".#.#."},
                                                          {'-', "....##...."},
                                                          {'+', "....#.###.#...."},
                                                          {')', "#..#.#.##."},
                                                          {'(', ".##.#.#..#"},
                                                          {'<', "..#.#.#...#...#"},
                                                          {'>', "#...#...#.#.#.."},
                                                          {' ', "....."}};
    const auto glyph = font.find(char(std::toupper(u8(letter))));
    return glyph == font.end() ? "" : glyph->second;
}

DrawnPattern checkedDrawing(const Rows& rows, std::string_view option) {
    if (std::max(rows.size(), rows.front().size()) > kMaxPatternSide)
        fail("{0} makes a pattern of {1}x{2}, and the limit is {3}x{3}", option,
             rows.front().size(), rows.size(), kMaxPatternSide);
    return DrawnPattern::of(rows);
}

Rows turnedClockwise(const Rows& rows) {
    Rows turned(rows.front().size());
    for (size_t x = 0; x < turned.size(); ++x)
        for (size_t z = rows.size(); z-- > 0;) turned[x] += rows[z][x];
    return turned;
}

}  // namespace

DrawnPattern drawnText(std::string_view typed) {
    const std::string_view text = trimmed(typed);
    if (text.empty()) fail("--text needs at least one letter");
    Rows rows(kFontHeight);
    for (const char letter : text) {
        const std::string_view glyph = glyphOf(letter);
        if (glyph.empty())
            fail("--text takes only A to Z, 0 to 9, spaces and ! ? . : - + ( ) < >, and not {}",
                 quote(text));
        const size_t width = glyph.size() / kFontHeight;
        for (size_t z = 0; z < kFontHeight; ++z)
            rows[z].append(rows[z].empty() ? "" : ".").append(glyph.substr(z * width, width));
    }
    return checkedDrawing(rows, "--text");
}

DrawnPattern withMargin(const DrawnPattern& drawn, u32 margin) {
    Rows rows(drawn.height + 2 * margin, std::string(drawn.width + 2 * margin, '.'));
    for (u32 z = 0; z < drawn.height; ++z)
        rows[margin + z].replace(margin, drawn.width, drawn.rows[z]);
    return checkedDrawing(rows, "--margin");
}

Forms formsOf(const DrawnPattern& drawn, bool rotates, bool mirrors) {
    std::map<std::string, Rows> byName;
    const auto add = [&](const Rows& rows) { byName[fmt::to_string(fmt::join(rows, "/"))] = rows; };
    Rows rows = drawn.rows;
    for (u32 turn = 0; turn < (rotates ? 4 : 1); ++turn, rows = turnedClockwise(rows)) {
        add(rows);
        Rows flipped = rows;
        for (std::string& row : flipped) std::ranges::reverse(row);
        if (mirrors) add(flipped);
    }
    std::vector<Form> forms;
    forms.reserve(byName.size());
    for (const auto& [name, form] : byName) forms.push_back({DrawnPattern::of(form).pattern, name});
    return Forms(std::move(forms));
}

}  // namespace slime
