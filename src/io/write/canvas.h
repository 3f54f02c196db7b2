// A picture in memory, with a small font of capitals, which is saved as a PNG.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "math/integers.h"

namespace slime {

struct Colour {
    u8 red;
    u8 green;
    u8 blue;
};

// So much of the way from one to the other. The share is cut to 0 to 1.
Colour mixed(Colour from, Colour to, double share);

// Whatever falls outside it is left out.
class Canvas {
public:
    // At scale 1, with the gap after a letter.
    static constexpr i64 kLetterWidth = 6;
    static constexpr i64 kLetterHeight = 7;

    Canvas(i64 width, i64 height, Colour ground)
        : width_(width), height_(height), pixels_(size_t(width * height), ground) {}

    void fill(i64 left, i64 top, i64 width, i64 height, Colour colour);
    void write(i64 left, i64 top, std::string_view text, i64 scale, Colour colour);

    std::string png() const;

private:
    i64 width_;
    i64 height_;
    std::vector<Colour> pixels_;
};

}  // namespace slime
