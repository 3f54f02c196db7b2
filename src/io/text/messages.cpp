#include "io/text/messages.h"

#include <fmt/format.h>

#include <cmath>

namespace slime {

std::string escapeControls(std::string_view text) {
    std::string shown;
    for (const char byte : text) {
        const bool isControl = u8(byte) < 0x20 || byte == 0x7F;
        shown += isControl ? fmt::format("\\x{:02x}", u8(byte)) : std::string(1, byte);
    }
    return shown;
}

std::string quote(std::string_view text) {
    constexpr size_t kLongest = 40;
    // fmt escapes whatever is not printable UTF-8.
    return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

std::string withCommas(u64 number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(u64 number, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", withCommas(number), number == 1 ? one : many);
}

std::string roughly(double number) {
    if (number < 10 || number >= 1e9) return fmt::format("{:.2g}", number);
    const double unit = std::pow(10.0, std::floor(std::log10(number)) - 1);
    return withCommas(u64(std::round(number / unit) * unit));
}

std::string duration(double seconds) {
    constexpr double kMinute = 60;
    constexpr double kHour = 60 * kMinute;
    constexpr double kDay = 24 * kHour;
    constexpr double kYear = 365.25 * kDay;
    if (seconds < 1) return fmt::format("{} ms", roughly(seconds * 1000));
    if (seconds < 1.5 * kMinute) return fmt::format("{} s", roughly(seconds));
    if (seconds < 1.5 * kHour) return fmt::format("{} min", roughly(seconds / kMinute));
    if (seconds < 2 * kDay) return fmt::format("{} hours", roughly(seconds / kHour));
    if (seconds < 2 * kYear) return fmt::format("{} days", roughly(seconds / kDay));
    return fmt::format("{} years", roughly(seconds / kYear));
}

}  // namespace slime
