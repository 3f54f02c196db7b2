// Patterns as users write them: WxH, or rows of # . ? and X, or of 1 and 0.
#pragma once

#include <string>
#include <string_view>

#include "core/pattern.h"

namespace slime {

constexpr u32 kMaxPatternSide = 64;

struct DrawnPattern {
    Pattern pattern;
    u32 width;
    u32 height;
    // "WxH" for a solid block, or else rows of # . and ? joined by /.
    std::string text;
    std::vector<std::string> rows;
    // It was drawn with X and with no slime cell, so X may have been meant as one.
    bool isAmbiguous = false;

    // From rows of one length, with at least one # or . among them.
    static DrawnPattern of(std::vector<std::string> rows);

    // For a message: the text, or its size if that is long.
    std::string name() const;
};

// Both throw a std::runtime_error that says where the fault is.
DrawnPattern parsePattern(std::string_view text);
DrawnPattern readPatternFile(const std::string& path);

// A pattern with a slime cell, or "ring" or "disc", which keep their name as their text.
DrawnPattern parseMask(std::string_view text);

}  // namespace slime
