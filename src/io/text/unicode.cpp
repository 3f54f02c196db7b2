#include "io/text/unicode.h"

#include <utf8.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>

#include "math/integers.h"

namespace slime {
namespace {

constexpr i32 kInvisible = -1;

// Java reads UTF-16 units. Unicode keeps each script's digits in a row, from 0 to 9.
i32 asciiDigitFor(i32 code) {
    if (code > 0xFFFF) return code;
    i32 place = 0;
    while (utf8proc_category(code - place) == UTF8PROC_CATEGORY_ND) ++place;
    return place == 0 ? code : '0' + (place - 1) % 10;
}

i32 lookalikeOf(i32 code) {
    constexpr i32 kMinusSign = 0x2212;
    constexpr i32 kFullWidthOffset = 0xFEE0;
    const utf8proc_category_t category = utf8proc_category(code);
    if (category == UTF8PROC_CATEGORY_CF) return kInvisible;
    if (category == UTF8PROC_CATEGORY_ZS) return ' ';
    if (category == UTF8PROC_CATEGORY_PD || code == kMinusSign) return '-';
    const i32 narrow = code - kFullWidthOffset;
    return narrow >= '!' && narrow <= '~' ? narrow : asciiDigitFor(code);
}

// What has no ASCII replacement stays, and so do bytes that are not UTF-8.
std::string replaced(std::string_view text, i32 (*replacementFor)(i32)) {
    std::string result;
    while (!text.empty()) {
        i32 code = 0;
        const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
        const utf8proc_ssize_t length = utf8proc_iterate(bytes, std::ssize(text), &code);
        const std::string_view character = text.substr(0, length > 0 ? size_t(length) : 1);
        const i32 replacement = length > 1 ? replacementFor(code) : code;
        if (replacement == code)
            result += character;
        else if (replacement != kInvisible)
            result += char(replacement);
        text.remove_prefix(character.size());
    }
    return result;
}

}  // namespace

std::optional<std::u16string> utf16Of(std::string_view text) {
    if (!utf8::is_valid(text)) return std::nullopt;
    return utf8::utf8to16(text);
}

std::optional<std::string> utf8Of(std::u16string_view text) {
    try {
        return utf8::utf16to8(text);
    } catch (const utf8::exception&) {
        return std::nullopt;
    }
}

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(utf8::starts_with_bom(text) ? sizeof utf8::bom : 0);
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return u8(byte) < 0x80; });
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& byte : lower) byte = char(std::tolower(u8(byte)));
    return lower;
}

std::string withAsciiDigits(std::string_view text) { return replaced(text, asciiDigitFor); }

std::string folded(std::string_view text) { return replaced(text, lookalikeOf); }

}  // namespace slime
