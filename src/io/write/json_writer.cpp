#include "io/write/json_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace slime {

std::string jsonString(std::string_view text) {
    std::string json = "\"";
    for (const char byte : text) {
        if (static_cast<unsigned char>(byte) < 0x20) {
            json += fmt::format("\\u{:04x}", int{byte});
        } else {
            if (byte == '"' || byte == '\\') json += '\\';
            json += byte;
        }
    }
    return json + '"';
}

std::string jsonArray(std::span<const std::string> values) {
    return fmt::format("[{}]", fmt::join(values, ","));
}

JsonObject& JsonObject::add(std::string_view key, double number) {
    return addJson(key, std::isfinite(number) ? fmt::format("{:.6g}", number) : "null");
}

JsonObject& JsonObject::addJson(std::string_view key, std::string_view json) {
    if (!members_.empty()) members_ += ',';
    members_ += jsonString(key) + ':';
    members_ += json;
    return *this;
}

}  // namespace slime
