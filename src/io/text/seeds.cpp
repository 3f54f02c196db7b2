#include "io/text/seeds.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "io/text/line_reader.h"
#include "io/text/messages.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace slime {
namespace {

std::u16string unitsOf(std::string_view text) {
    std::optional<std::u16string> units = utf16Of(text);
    if (!units) throw BadText(quote(text) + " is not UTF-8");
    return std::move(*units);
}

// Java's String.hashCode.
i64 hashOf(std::u16string_view units) {
    u32 hash = 0;
    for (const char16_t unit : units) hash = 31 * hash + unit;
    return i32(hash);
}

// Java's Long.parseLong.
std::optional<i64> longOf(std::string_view text) {
    const std::string ascii = withAsciiDigits(text);
    const bool hasPlus = ascii.starts_with('+') && !ascii.starts_with("+-");
    return asPlainInteger(std::string_view(ascii).substr(hasPlus ? 1 : 0));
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

}  // namespace

bool isLikelyDamage(std::string_view text) {
    const std::string lower = lowerCase(text);
    for (const std::string_view gap :
         {"null", "nan", "na", "n/a", "#n/a", "none", "inf", "infinity"}) {
        if (lower == gap) return true;
    }
    const std::string plain = folded(text);
    const auto digits =
        std::ranges::count_if(plain, [](u8 byte) { return std::isdigit(byte) != 0; });
    const bool hasLetter =
        std::ranges::any_of(digits == 0 ? text : std::string_view(plain),
                            [](u8 byte) { return std::isalpha(byte) != 0 || byte > 0x7F; });
    return !hasLetter || digits >= 10;
}

std::string Seed::explained() const {
    return fmt::format("the text {} is seed {}", quote(text.value_or("")), number);
}

Seed typedSeed(std::string_view typed) {
    const std::string_view text = withoutBlanks(typed);
    if (text.empty()) throw BadText("a blank seed is rolled at random: give a number or text");
    if (const std::optional<i64> number = longOf(text)) return {*number};
    return {hashOf(unitsOf(text)), std::string(text)};
}

std::vector<std::string> otherReadingsOf(std::string_view typed) {
    constexpr size_t kSeedBoxUnits = 32;
    const i64 today = typedSeed(typed).number;
    const std::u16string units = unitsOf(typed);
    std::vector<std::string> readings;
    if (units.size() > kSeedBoxUnits) {
        // The box keeps both halves of a surrogate pair, or neither.
        const bool splitsPair = (units[kSeedBoxUnits] & 0xFC00) == 0xDC00;
        const std::string kept =
            utf8Of(units.substr(0, kSeedBoxUnits - (splitsPair ? 1 : 0))).value_or("");
        if (!withoutBlanks(kept).empty() && typedSeed(kept).number != today) {
            readings.push_back(
                fmt::format("only a server takes all of this seed: the seed box holds {} "
                            "characters, which give seed {}",
                            kSeedBoxUnits, typedSeed(kept).number));
        }
    }
    const i64 number = longOf(typed).value_or(0);
    if (const i64 old = number != 0 ? number : hashOf(units); old != today) {
        readings.push_back(fmt::format("up to Minecraft 1.18.1, the seed box made seed {} of {}",
                                       old, quote(typed)));
    }
    return readings;
}

std::string remarkOn(SlimeRule rule) {
    return rule.slimeSeed() == kUsualSlimeSeed
               ? ""
               : fmt::format(" under slime seed {}", rule.slimeSeed());
}

Seed parseSeed(std::string_view field) {
    if (const std::optional<i64> number = asInteger(field)) return {*number};
    const std::string text = unquoted(trimmed(field));
    // ="123" keeps a spreadsheet from rounding.
    const std::string_view bare = unwrapped(text.starts_with("=\"") ? &text[1] : text.c_str());
    if (bare.empty() || looksNumeric(bare)) return {parseInteger(bare)};
    if (isLikelyDamage(bare)) {
        throw BadText(quote(bare) +
                      " looks like a missing or damaged number: if it is a text seed, give it with "
                      "--seed-text");
    }
    return typedSeed(text);
}

}  // namespace slime
