#include "io/text/seeds.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <filesystem>

#include "io/text/line_reader.h"
#include "io/text/messages.h"
#include "io/text/numbers.h"

namespace slime {
namespace {

// Java's String.hashCode. A path is the standard library's way from UTF-8 to UTF-16.
Seed hashed(std::string_view text) {
    u32 hash = 0;
    try {
        const std::filesystem::path decoded(std::u8string(text.begin(), text.end()));
        for (const char16_t unit : decoded.u16string()) hash = 31 * hash + unit;
    } catch (const std::filesystem::filesystem_error&) {
        throw BadText(quote(text) + " is not UTF-8");
    }
    return {i32(hash), std::string(text)};
}

// Java's String.trim.
std::string_view withoutBlanks(std::string_view text) {
    while (!text.empty() && u8(text.front()) <= ' ') text.remove_prefix(1);
    while (!text.empty() && u8(text.back()) <= ' ') text.remove_suffix(1);
    return text;
}

// Only the quotes of CSV: any other mark is part of the text.
std::string unquoted(std::string_view field) {
    if (field.size() < 2 || field.front() != '"' || field.back() != '"') return std::string(field);
    std::string text;
    for (size_t i = 1; i + 1 < field.size(); ++i) {
        text += field[i];
        if (field.substr(i, 2) == "\"\"") ++i;
    }
    return text;
}

// Any text would do for the game, so a file could otherwise turn its faults into seeds.
bool isLikelyDamage(std::string_view text) {
    std::string lower;
    for (const char byte : text) lower += char(std::tolower(u8(byte)));
    for (const std::string_view gap :
         {"null", "nan", "na", "n/a", "#n/a", "none", "inf", "infinity"}) {
        if (lower == gap) return true;
    }
    auto digits = std::ranges::count_if(text, [](u8 byte) { return std::isdigit(byte) != 0; });
    // The full-width digits, U+FF10 to U+FF19.
    for (size_t i = 0; i + 2 < text.size(); ++i)
        if (text.substr(i, 3) >= "\xEF\xBC\x90" && text.substr(i, 3) <= "\xEF\xBC\x99") ++digits;
    const bool hasLetter =
        std::ranges::any_of(text, [](u8 byte) { return std::isalpha(byte) != 0 || byte > 0x7F; });
    return !hasLetter || digits >= 10 || text.starts_with("```");
}

}  // namespace

std::string Seed::explained() const {
    const std::string shown = quote(text.value_or(""));
    if (text && looksNumeric(*text)) {
        return fmt::format("{} is no plain 64-bit number, so the game takes it for text: seed {}",
                           shown, number);
    }
    return fmt::format("the text {} is seed {}", shown, number);
}

Seed typedSeed(std::string_view typed) {
    const std::string_view text = withoutBlanks(typed);
    if (text.empty()) throw BadText("a blank seed is rolled at random: give a number or text");
    const bool hasPlus = text.starts_with('+') && !text.starts_with("+-");
    const char* last = text.data() + text.size();
    i64 number = 0;
    const auto [end, error] = std::from_chars(text.data() + (hasPlus ? 1 : 0), last, number);
    return error == std::errc() && end == last ? Seed{number} : hashed(text);
}

Seed parseSeed(std::string_view field) {
    if (const std::optional<i64> number = asInteger(field)) return {*number};
    const std::string text = unquoted(trimmed(field));
    // ="123" keeps a spreadsheet from rounding.
    const std::string_view bare = unwrapped(text.starts_with("=\"") ? &text[1] : text.c_str());
    if (bare.empty() || looksNumeric(bare)) return {parseInteger(bare)};
    if (isLikelyDamage(bare)) {
        throw BadText(
            quote(bare) +
            " looks like a missing or damaged number: if it is a text seed, give it with --seed");
    }
    return typedSeed(text);
}

}  // namespace slime
