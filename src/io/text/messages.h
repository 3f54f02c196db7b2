// The wording of notes and errors.
#pragma once

#include <fmt/format.h>

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "math/integers.h"

namespace slime {

// Throws the error that ends a command.
template <class Error = std::runtime_error, class... Values>
[[noreturn]] void fail(fmt::format_string<Values...> form, Values&&... values) {
    throw Error(fmt::format(form, std::forward<Values>(values)...));
}

// So that a user's text cannot steer a terminal or break a line.
std::string escapeControls(std::string_view text);

// A user's text, in quotes, shortened, and with its control characters spelled out.
std::string quote(std::string_view text);

// "1,234,567".
std::string withCommas(u64 number);

// "1 match", "2 matches".
std::string counted(u64 number, std::string_view one, std::string_view many);

// An estimate: "0.0021", "4,300", "1.2e+10".
std::string roughly(double number);

// "0.4 s", "12 min", "3.5 days".
std::string duration(double seconds);

}  // namespace slime
