#include "io/journal/manifest.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <fstream>
#include <map>

#include "io/text/messages.h"
#include "io/write/json.h"
#include "platform/file.h"

namespace slime {
namespace {

std::string hexOf(u64 key) { return fmt::format("{:016x}", key); }

std::string textOf(const Manifest::Value& value) {
    return std::visit([](const auto& held) { return fmt::to_string(held); }, value);
}

// Format 1 held only the search of all seeds for one form, under the game's own slime seed.
std::optional<u64> keyInFormat1(const Manifest& manifest) {
    if (manifest.get<std::string>("task") != "solve" ||
        !manifest.get<std::string>("forms").empty() || manifest.has("slime_seed"))
        return std::nullopt;
    const auto field = [&](std::string_view name) { return textOf(manifest.valueOf(name)); };
    return checksumOf(fmt::format("{}\n{}\n{}\n{} {} {} {} {}", field("pattern"), field("count"),
                                  field("where"), field("census"), field("positions"),
                                  field("units"), field("positions_per_unit"), field("first_x")));
}

void migrateFromFormat1(Manifest& manifest) {
    constexpr size_t kLongestShown = 40;
    const auto& pattern = manifest.get<std::string>("pattern");
    const std::string query =
        fmt::format("the {} of {} in {}", manifest.get<bool>("count") ? "counts" : "seeds",
                    pattern.size() <= kLongestShown ? pattern : quote(pattern),
                    manifest.get<std::string>("where"));
    manifest.add("task", std::string("solve"))
        .add("query", query)
        .add("forms", std::string())
        .add("keeps_to_border", false);
}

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
    if (field == fields.end()) fail<std::out_of_range>("the manifest has no {}", name);
    return field->second;
}

u64 Manifest::key() const {
    std::string text;
    // The query only says in words what the other fields hold. The units of the input change no
    // stored row, and nor does the place to which a save is moved.
    for (const auto& [name, value] : std::map(fields.begin(), fields.end()))
        if (name != "query" && name != "asked_in_blocks" && name != "ground_folder")
            text += fmt::format("{}={}\n", name, textOf(value));
    return checksumOf(text);
}

JournalKeys Manifest::journalKeys() const { return {key(), keyInFormat1(*this)}; }

std::string Manifest::json() const {
    Json json = {{"format", kManifestFormat}};
    for (const auto& field : fields)
        std::visit([&](const auto& value) { json[field.first] = value; }, field.second);
    json["key"] = hexOf(key());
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
        const u64 format = json["format"];
        if (format == 0 || format > kManifestFormat)
            fail(
                "{} has format {}, and this version knows only up to {}: use a later "
                "pipeline_bench",
                path.string(), format, kManifestFormat);
        Manifest manifest{{}, format};
        for (const auto [name, value] : json)
            if (name != "format" && name != "key")
                manifest.fields.emplace_back(name, valueIn(value));
        if (format == 1) migrateFromFormat1(manifest);
        const u64 key = format == 1 ? keyInFormat1(manifest).value_or(0) : manifest.key();
        if (hexOf(key) == std::string_view(json["key"]) && u64(json["units"]) <= kMaxUnits)
            return manifest;
        // NOLINTBEGIN(bugprone-empty-catch): reported below.
    } catch (const simdjson::simdjson_error&) {
    } catch (const std::out_of_range&) {
    } catch (const std::bad_variant_access&) {
    }
    // NOLINTEND(bugprone-empty-catch)
    fail(
        "{} is damaged, or is not ours: choose another directory, or if it was ours, remove that "
        "file and repeat the search",
        path.string());
}

}  // namespace slime
