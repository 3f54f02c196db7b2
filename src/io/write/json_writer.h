// One JSON object, with its keys in the order in which they were added.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <concepts>
#include <span>
#include <string>
#include <string_view>

namespace slime {

inline std::string jsonString(std::string_view text) {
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

inline std::string jsonArray(std::span<const std::string> values) {
    return fmt::format("[{}]", fmt::join(values, ","));
}

class JsonObject {
public:
    JsonObject& add(std::string_view key, std::string_view text) {
        return addJson(key, jsonString(text));
    }
    JsonObject& add(std::string_view key, double number) {
        return addJson(key, std::isfinite(number) ? fmt::format("{:.6g}", number) : "null");
    }

    template <std::integral Integer>
    JsonObject& add(std::string_view key, Integer value) {
        if constexpr (std::same_as<Integer, bool>)
            return addJson(key, value ? "true" : "false");
        else
            return addJson(key, std::to_string(value));
    }

    JsonObject& addJson(std::string_view key, std::string_view json) {
        if (!members_.empty()) members_ += ',';
        members_ += jsonString(key) + ':';
        members_ += json;
        return *this;
    }

    std::string json() const { return '{' + members_ + '}'; }
    std::string line() const { return json() + '\n'; }

private:
    std::string members_;
};

}  // namespace slime
