// One JSON object, with its keys in the order in which they were added.
#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>

namespace slime {

std::string jsonString(std::string_view text);
std::string jsonArray(std::span<const std::string> values);

class JsonObject {
public:
    JsonObject& add(std::string_view key, std::string_view text) {
        return addJson(key, jsonString(text));
    }
    JsonObject& add(std::string_view key, double number);

    template <std::integral Integer>
    JsonObject& add(std::string_view key, Integer value) {
        if constexpr (std::same_as<Integer, bool>) {
            return addJson(key, value ? "true" : "false");
        } else {
            return addJson(key, std::to_string(value));
        }
    }

    JsonObject& addJson(std::string_view key, std::string_view json);

    std::string json() const { return '{' + members_ + '}'; }
    std::string line() const { return json() + '\n'; }

private:
    std::string members_;
};

}  // namespace slime
