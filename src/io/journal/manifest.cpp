#include "io/journal/manifest.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <fstream>
#include <map>

#include "io/journal/checksum.h"
#include "io/text/messages.h"
#include "io/write/json.h"
#include "platform/file.h"

namespace slime {
namespace {

constexpr u64 kLatestFormat = 2;
// In the order of their key.
constexpr std::array kFormat1Fields = {
    "pattern", "count", "where", "census", "positions", "units", "positions_per_unit", "first_x"};

std::string keyText(const Manifest& manifest) { return fmt::format("{:016x}", manifest.key()); }

Manifest::Value valueIn(simdjson::dom::element json) {
    if (json.is_bool()) return bool(json);
    if (json.is_string()) return std::string(json);
    return i64(json);
}

}  // namespace

bool Manifest::has(std::string_view name) const {
    return std::ranges::any_of(fields, [&](const auto& field) { return field.first == name; });
}

const Manifest::Value& Manifest::valueOf(std::string_view name) const {
    const auto field = std::ranges::find(fields, name, [](const auto& f) { return f.first; });
    if (field == fields.end()) fail("the manifest has no {}", name);
    return field->second;
}

u64 Manifest::key() const {
    std::string text;
    const auto append = [&](const Value& field) {
        std::visit([&](const auto& value) { text += fmt::to_string(value); }, field);
    };
    if (format == 1) {
        for (size_t i = 0; i < kFormat1Fields.size(); ++i) {
            if (i != 0) text += i <= 3 ? '\n' : ' ';
            append(valueOf(kFormat1Fields[i]));
        }
        return checksumOf(text);
    }
    for (const auto& [name, value] : std::map(fields.begin(), fields.end())) {
        // It only says in words what the others hold.
        if (name == "query") continue;
        text += name + '=';
        append(value);
        text += '\n';
    }
    return checksumOf(text);
}

std::string Manifest::describe() const {
    if (format != 1) return get<std::string>("query");
    constexpr size_t kLongestShown = 40;
    const auto& pattern = get<std::string>("pattern");
    return fmt::format("the {} of {} in {}", get<bool>("count") ? "counts" : "seeds",
                       pattern.size() <= kLongestShown ? pattern : quote(pattern),
                       get<std::string>("where"));
}

std::string Manifest::json() const {
    Json json = {{"format", format}};
    for (const auto& field : fields)
        std::visit([&](const auto& value) { json[field.first] = value; }, field.second);
    json["key"] = keyText(*this);
    return jsonLine(json);
}

Manifest readManifest(const std::filesystem::path& path) {
    constexpr size_t kLongestManifest = size_t{64} << 10;
    std::ifstream file(path, std::ios::binary);
    if (!file) failOn("read", path.string());
    std::string text(kLongestManifest, '\0');
    text.resize(size_t(file.read(text.data(), std::ssize(text)).gcount()));
    try {
        simdjson::dom::parser parser;
        const simdjson::dom::object json = parser.parse(text);
        Manifest manifest{json["format"], {}};
        if (manifest.format == 0 || manifest.format > kLatestFormat)
            fail(
                "{} has format {}, and this version knows only up to {}: use a later "
                "pipeline_bench",
                path.string(), manifest.format, kLatestFormat);
        for (const auto [name, value] : json)
            if (name != "format" && name != "key")
                manifest.fields.emplace_back(name, valueIn(value));
        const bool isWhole =
            manifest.format != 1 ||
            std::ranges::all_of(kFormat1Fields, [&](auto name) { return manifest.has(name); });
        if (isWhole && keyText(manifest) == std::string_view(json["key"]) &&
            u64(json["units"]) <= kMaxUnits)
            return manifest;
    } catch (const simdjson::simdjson_error&) {  // NOLINT(bugprone-empty-catch): reported below.
    }
    fail(
        "{} is damaged, or is not ours: choose another directory, or if it was ours, remove that "
        "file and repeat the search",
        path.string());
}

}  // namespace slime
