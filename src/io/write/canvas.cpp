#include "io/write/canvas.h"

#include <png.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "io/text/messages.h"

namespace slime {
namespace {

// Seven rows of five, and a space after each. Any other character is blank.
std::string_view dotsOf(char letter) {
    static const std::map<char, std::string_view> font = {
        {'A', ".###. #...# #...# ##### #...# #...# #...#"},
        {'B', "####. #...# #...# ####. #...# #...# ####."},
        {'C', ".###. #...# #.... #.... #.... #...# .###."},
        {'D', "####. #...# #...# #...# #...# #...# ####."},
        {'E', "##### #.... #.... ####. #.... #.... #####"},
        {'F', "##### #.... #.... ####. #.... #.... #...."},
        {'G', ".#### #.... #.... #..## #...# #...# .###."},
        {'H', "#...# #...# #...# ##### #...# #...# #...#"},
        {'I', ".###. ..#.. ..#.. ..#.. ..#.. ..#.. .###."},
        {'J', "....# ....# ....# ....# ....# #...# .###."},
        {'K', "#...# #..#. #.#.. ##... #.#.. #..#. #...#"},
        {'L', "#.... #.... #.... #.... #.... #.... #####"},
        {'M', "#...# ##.## #.#.# #.#.# #...# #...# #...#"},
        {'N', "#...# ##..# ##..# #.#.# #..## #..## #...#"},
        {'O', ".###. #...# #...# #...# #...# #...# .###."},
        {'P', "####. #...# #...# ####. #.... #.... #...."},
        {'Q', ".###. #...# #...# #...# #.#.# #..#. .##.#"},
        {'R', "####. #...# #...# ####. #.#.. #..#. #...#"},
        {'S', ".#### #.... #.... .###. ....# ....# ####."},
        {'T', "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#.."},
        {'U', "#...# #...# #...# #...# #...# #...# .###."},
        {'V', "#...# #...# #...# #...# .#.#. .#.#. ..#.."},
        {'W', "#...# #...# #...# #.#.# #.#.# ##.## #...#"},
        {'X', "#...# #...# .#.#. ..#.. .#.#. #...# #...#"},
        {'Y', "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#.."},
        {'Z', "##### ....# ...#. ..#.. .#... #.... #####"},
        {'0', ".###. #...# #..## #.#.# ##..# #...# .###."},
        {'1', "..#.. .##.. ..#.. ..#.. ..#.. ..#.. #####"},
        {'2', ".###. #...# ....# ..##. .#... #.... #####"},
        {'3', ".###. #...# ....# ..##. ....# #...# .###."},
        {'4', "...#. ..##. .#.#. #..#. ##### ...#. ...#."},
        {'5', "##### #.... ####. ....# ....# #...# .###."},
        {'6', "..##. .#... #.... ####. #...# #...# .###."},
        {'7', "##### ....# ...#. ..#.. ..#.. ..#.. ..#.."},
        {'8', ".###. #...# #...# .###. #...# #...# .###."},
        {'9', ".###. #...# #...# .#### ....# ...#. .##.."},
        {'-', "..... ..... ..... .###. ..... ..... ....."},
        {',', "..... ..... ..... ..... ..#.. ..#.. .#..."},
        {':', "..... ..#.. ..... ..... ..... ..#.. ....."},
        {'=', "..... ..... ##### ..... ##### ..... ....."},
    };
    const auto glyph = font.find(char(std::toupper(u8(letter))));
    return glyph == font.end() ? "" : glyph->second;
}

}  // namespace

Colour mixed(Colour from, Colour to, double share) {
    const auto mix = [&](u8 a, u8 b) {
        return u8(std::lround(std::lerp(double(a), double(b), std::clamp(share, 0.0, 1.0))));
    };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

void Canvas::fill(i64 left, i64 top, i64 width, i64 height, Colour colour) {
    for (i64 y = std::max<i64>(top, 0); y < std::min(top + height, height_); ++y)
        for (i64 x = std::max<i64>(left, 0); x < std::min(left + width, width_); ++x)
            pixels_[size_t(y * width_ + x)] = colour;
}

void Canvas::write(i64 left, i64 top, std::string_view text, i64 scale, Colour colour) {
    for (const char letter : text) {
        const std::string_view glyph = dotsOf(letter);
        for (i64 i = 0; i < std::ssize(glyph); ++i)
            if (glyph[size_t(i)] == '#')
                fill(left + i % kLetterWidth * scale, top + i / kLetterWidth * scale, scale, scale,
                     colour);
        left += kLetterWidth * scale;
    }
}

std::string Canvas::png() const {
    static_assert(sizeof(Colour) == 3);
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = u32(width_);
    image.height = u32(height_);
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = 2 * sizeof(Colour) * pixels_.size();
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) == 0)
        fail("the picture could not be made: {}", image.message);
    bytes.resize(size);
    return bytes;
}

}  // namespace slime
