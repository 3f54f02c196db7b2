#include "world/generator.h"

#include <algorithm>
#include <charconv>

namespace slime::world {

std::optional<Version> Version::named(std::string_view text) {
    constexpr u32 kFirstYear = 26;
    Version version{{}, std::string(text)};
    const char* next = text.data();
    const char* const end = next + text.size();
    for (u32& part : version.parts) {
        const auto [stop, error] = std::from_chars(next, end, part);
        if (error != std::errc() || (stop != end && *stop != '.')) return std::nullopt;
        const bool isRelease = version.parts[0] == 1 || version.parts[0] >= kFirstYear;
        if (stop == end && isRelease && &part != version.parts.data()) return version;
        if (stop == end) break;
        next = stop + 1;
    }
    return std::nullopt;
}

std::optional<WorldType> worldTypeNamed(std::string_view name) {
    if (name == "amplified") return WorldType::usual;
    if (name == "large_biomes") return WorldType::largeBiomes;
    const auto* found = std::ranges::find(kWorldTypeNames, name);
    if (found == kWorldTypeNames.end()) return std::nullopt;
    return WorldType(found - kWorldTypeNames.begin());
}

}  // namespace slime::world
