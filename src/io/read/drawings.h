// Patterns that are made from text or from another pattern.
#pragma once

#include "core/forms.h"
#include "io/read/pattern_reader.h"

namespace slime {

// In a font five chunks tall. All that is not a letter is not slime. Both throw if the result is
// too large.
DrawnPattern drawnText(std::string_view typed);
DrawnPattern withMargin(const DrawnPattern& drawn, u32 margin);

// Each distinct form once, and named.
Forms formsOf(const DrawnPattern& drawn, bool rotates, bool mirrors);

}  // namespace slime
