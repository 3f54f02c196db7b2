// Whole numbers and coordinates as people type them and spreadsheets save them.
#pragma once

#include <optional>
#include <string_view>

#include "math/integers.h"

namespace slime {

enum class Units : u8 { chunks, blocks };

inline i64 chunkAlong(i64 coordinate, Units units) {
    return coordinate >> (units == Units::blocks ? 4 : 0);
}

// Without the spaces, quotes and brackets around it.
std::string_view unwrapped(std::string_view field);

// ASCII digits, with a minus sign or none, and nothing else.
std::optional<i64> asPlainInteger(std::string_view text);

// Takes a plus sign, a fraction of zeros, an exponent that hides no digit, and the digits, dashes
// and spaces of any script.
std::optional<i64> asInteger(std::string_view field);

inline bool isInteger(std::string_view field) { return asInteger(field).has_value(); }
bool hasDigit(std::string_view text);

// Also true of a number that is too large, has a fraction or separators, or has been rounded.
bool looksNumeric(std::string_view field);

// For a number that fits 64 bits only without a sign: which signed one has the same bits.
std::optional<i64> signedTwinOf(std::string_view field);

// These throw BadText with the cause.
i64 parseInteger(std::string_view field);
i64 parseCoordinateAsGiven(std::string_view field, Units units);
// In chunks.
i32 parseCoordinate(std::string_view field, Units units);

}  // namespace slime
