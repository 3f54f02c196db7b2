#include "io/text/numbers.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "io/text/line_reader.h"
#include "io/text/messages.h"

namespace slime {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }

struct Numeral {
    bool negative = false;
    std::string_view digits;
    std::string_view rest;
};

Numeral splitNumeral(std::string_view text) {
    Numeral numeral;
    // The last two are the minus sign and the en dash.
    for (const std::string_view sign : {"+", "-", "\xE2\x88\x92", "\xE2\x80\x93"}) {
        if (!text.starts_with(sign)) continue;
        numeral.negative = sign != "+";
        text.remove_prefix(sign.size());
        break;
    }
    const auto length = size_t(std::ranges::find_if_not(text, isDigit) - text.begin());
    numeral.digits = text.substr(0, length);
    numeral.rest = text.substr(length);
    return numeral;
}

// "51.000" and "51,069" are thousands in one country and fractions in the next.
bool mayHaveThousands(const Numeral& numeral) {
    if (numeral.digits.empty() || numeral.digits.size() > 3 || numeral.digits == "0") return false;
    const std::string_view rest = numeral.rest;
    return rest.size() >= 4 && rest.size() % 4 == 0 && rest.find_first_of(".,' ") == 0 &&
           rest.find_first_not_of(std::string(kDigits) + rest.front()) == std::string_view::npos;
}

bool hasZeroFraction(const Numeral& numeral) {
    return numeral.rest.find_first_of(".,") == 0 && !mayHaveThousands(numeral) &&
           numeral.rest.find_first_not_of('0', 1) == std::string_view::npos && numeral.rest != ",";
}

// The game shows a player's place with a fraction.
std::optional<i64> blockHolding(std::string_view field) {
    const Numeral numeral = splitNumeral(unwrapped(field));
    if (!numeral.rest.starts_with('.') || mayHaveThousands(numeral) || hasZeroFraction(numeral) ||
        numeral.rest.find_first_not_of(kDigits, 1) != std::string_view::npos) {
        return std::nullopt;
    }
    const std::optional<i64> whole = asInteger(numeral.digits);
    return whole && numeral.negative ? -*whole - 1 : whole;
}

// Nothing for text that is no number at all.
std::optional<std::string> faultOfNumber(std::string_view text) {
    const Numeral numeral = splitNumeral(text);
    const std::string_view rest = numeral.rest;
    const auto consistsOf = [&](std::string_view others) {
        return !numeral.digits.empty() && (rest.empty() || isDigit(rest.back())) &&
               rest.find_first_not_of(std::string(kDigits) += others) == std::string_view::npos;
    };
    if (consistsOf("") || (consistsOf(".") && hasZeroFraction(numeral)))
        return quote(text) + " is too large";
    if (mayHaveThousands(numeral))
        return quote(text) + " has a fraction or a thousands separator: write plain digits";
    if (consistsOf(".,")) return quote(text) + " is not a whole number";
    if (consistsOf(".,eE+-") && rest.find_first_of("eE") != std::string_view::npos)
        return quote(text) + " may have been rounded by a spreadsheet: save it with all its digits";
    return std::nullopt;
}

}  // namespace

std::string_view unwrapped(std::string_view field) {
    if (!field.empty() && isDigit(field.back()) && (isDigit(field.front()) || field[0] == '-'))
        return field;
    for (size_t before = 0; before != field.size();) {
        before = field.size();
        field = trimmed(field);
        // The last two are typographic quotes.
        for (const std::string_view mark :
             {"\"", "'", "(", ")", "[", "]", "{", "}", "\xE2\x80\x9C", "\xE2\x80\x9D"}) {
            if (field.starts_with(mark)) field.remove_prefix(mark.size());
            if (field.ends_with(mark)) field.remove_suffix(mark.size());
        }
    }
    return field;
}

std::optional<i64> asInteger(std::string_view field) {
    const Numeral numeral = splitNumeral(unwrapped(field));
    if (!numeral.rest.empty() && !hasZeroFraction(numeral)) return std::nullopt;
    u64 magnitude = 0;
    const char* digits = numeral.digits.data();
    if (std::from_chars(digits, digits + numeral.digits.size(), magnitude).ec != std::errc())
        return std::nullopt;
    const u64 largest = u64{std::numeric_limits<i64>::max()} + (numeral.negative ? 1 : 0);
    if (magnitude > largest) return std::nullopt;
    return i64(numeral.negative ? -magnitude : magnitude);
}

bool looksNumeric(std::string_view field) {
    return asInteger(field) || faultOfNumber(unwrapped(field));
}

i64 parseInteger(std::string_view field) {
    if (const std::optional<i64> value = asInteger(field)) return *value;
    const std::string_view text = unwrapped(field);
    if (text.empty()) throw BadText("a value is missing");
    throw BadText(faultOfNumber(text).value_or(quote(text) + " is not a number"));
}

i32 parseCoordinate(std::string_view field, Units units) {
    const std::optional<i64> block = units == Units::blocks ? blockHolding(field) : std::nullopt;
    const i64 value = block ? *block : parseInteger(field);
    const i64 chunk = units == Units::blocks ? value >> 4 : value;
    if (!std::in_range<i32>(chunk)) {
        throw BadText(quote(unwrapped(field)) +
                      " is outside the 32-bit range of chunk coordinates: is it a seed?");
    }
    return i32(chunk);
}

}  // namespace slime
