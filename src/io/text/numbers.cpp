#include "io/text/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "io/text/line_reader.h"
#include "io/text/messages.h"
#include "io/text/unicode.h"

namespace slime {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }

// Its views are into the field, or into its own copy of a field that is not ASCII.
struct Numeral {
    explicit Numeral(std::string_view field) : rest(unwrapped(field)) {
        if (!isAscii(rest)) rest = unwrapped(ascii = folded(rest));
        negative = rest.starts_with('-');
        if (negative || rest.starts_with('+')) rest.remove_prefix(1);
        digits = rest.substr(0, size_t(std::ranges::find_if_not(rest, isDigit) - rest.begin()));
        rest.remove_prefix(digits.size());
    }
    Numeral(const Numeral&) = delete;
    Numeral& operator=(const Numeral&) = delete;

    std::optional<u64> magnitude() const {
        u64 value = 0;
        const char* first = digits.data();
        if (std::from_chars(first, first + digits.size(), value).ec != std::errc())
            return std::nullopt;
        return value;
    }

    std::string ascii;
    bool negative = false;
    std::string_view digits;
    std::string_view rest;
};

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

// Such as 3.06E+02, if it shows every digit, and no more of them than a spreadsheet keeps.
std::optional<i64> wholeInScientific(const Numeral& numeral) {
    constexpr size_t kKeptDigits = 15;
    const size_t mark = numeral.rest.find_first_of("eE");
    if (mark == std::string_view::npos || numeral.digits.size() != 1 ||
        numeral.rest.find_first_of(".,") != 0)
        return std::nullopt;
    const std::string digits = std::string(numeral.digits) += numeral.rest.substr(1, mark - 1);
    const Numeral exponent(numeral.rest.substr(mark + 1));
    const u64 places = exponent.magnitude().value_or(kKeptDigits);
    if (exponent.negative || !exponent.rest.empty() ||
        places >= std::min(digits.size(), kKeptDigits) || !std::ranges::all_of(digits, isDigit) ||
        digits.find_first_not_of('0', places + 1) != std::string::npos)
        return std::nullopt;
    return std::stoll(digits.substr(0, places + 1)) * (numeral.negative ? -1 : 1);
}

// The game shows a player's place with a fraction.
std::optional<i64> blockHolding(std::string_view field) {
    const Numeral numeral(field);
    if (!numeral.rest.starts_with('.') || mayHaveThousands(numeral) ||
        numeral.rest.find_first_not_of(kDigits, 1) != std::string_view::npos) {
        return std::nullopt;
    }
    const std::optional<i64> whole = asInteger(numeral.digits);
    return whole && numeral.negative ? -*whole - 1 : whole;
}

// Nothing for text that is no number at all.
std::optional<std::string> faultOfNumber(std::string_view text) {
    const Numeral numeral(text);
    const std::string_view rest = numeral.rest;
    const auto consistsOf = [&](std::string_view others) {
        return !numeral.digits.empty() && (rest.empty() || isDigit(rest.back())) &&
               rest.find_first_not_of(std::string(kDigits) += others) == std::string_view::npos;
    };
    if (const std::optional<i64> twin = signedTwinOf(text))
        return fmt::format("{} is too large: if it is an unsigned seed, write {}", quote(text),
                           *twin);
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

std::optional<i64> asPlainInteger(std::string_view text) {
    i64 number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

std::optional<i64> asInteger(std::string_view field) {
    // Nearly every field of a long file is plain digits.
    if (const std::optional<i64> plain = asPlainInteger(field)) return plain;

    const Numeral numeral(field);
    if (!numeral.rest.empty() && !hasZeroFraction(numeral)) return wholeInScientific(numeral);
    const std::optional<u64> magnitude = numeral.magnitude();
    const u64 largest = u64{std::numeric_limits<i64>::max()} + (numeral.negative ? 1 : 0);
    if (!magnitude || *magnitude > largest) return std::nullopt;
    return i64(numeral.negative ? -*magnitude : *magnitude);
}

std::optional<i64> signedTwinOf(std::string_view field) {
    const Numeral numeral(field);
    const auto twin = i64(numeral.magnitude().value_or(0));
    if (twin >= 0 || numeral.negative || !numeral.rest.empty()) return std::nullopt;
    return twin;
}

bool hasDigit(std::string_view text) { return std::ranges::any_of(text, isDigit); }

bool looksNumeric(std::string_view field) {
    return asInteger(field) || faultOfNumber(unwrapped(field));
}

i64 parseInteger(std::string_view field) {
    if (const std::optional<i64> value = asInteger(field)) return *value;
    const std::string_view text = unwrapped(field);
    if (text.empty()) throw BadText("a value is missing");
    throw BadText(faultOfNumber(text).value_or(quote(text) + " is not a number"));
}

i64 parseCoordinateAsGiven(std::string_view field, Units units) {
    std::optional<i64> value = asInteger(field);
    if (!value) {
        value = blockHolding(field);
        if (value && units == Units::chunks)
            throw BadText(quote(unwrapped(field)) +
                          " is not a whole number: for blocks, add --blocks");
    }
    const i64 given = value ? *value : parseInteger(field);
    if (!std::in_range<i32>(chunkAlong(given, units))) {
        throw BadText(quote(unwrapped(field)) +
                      " is outside the 32-bit range of chunk coordinates: is it a seed?");
    }
    return given;
}

i32 parseCoordinate(std::string_view field, Units units) {
    return i32(chunkAlong(parseCoordinateAsGiven(field, units), units));
}

}  // namespace slime
