// UTF-8 and UTF-16, and the digits, spaces and signs of other scripts.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace slime {

// Nothing if the text is not in that encoding.
std::optional<std::u16string> utf16Of(std::string_view text);
std::optional<std::string> utf8Of(std::u16string_view text);
std::string_view withoutByteOrderMark(std::string_view text);

bool isAscii(std::string_view text);
// Only of ASCII letters.
std::string lowerCase(std::string_view text);

// With 0 to 9 for every digit that Java's Long.parseLong takes.
std::string withAsciiDigits(std::string_view text);

// As it looks: also with ASCII for spaces, dashes and full-width forms, and nothing invisible.
std::string folded(std::string_view text);

}  // namespace slime
