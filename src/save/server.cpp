#include "save/server.h"

#include <yaml-cpp/yaml.h>

#include <charconv>
#include <cmath>
#include <ranges>
#include <utility>

#include "core/spawning.h"
#include "io/text/line_reader.h"
#include "io/text/messages.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"
#include "save/packed.h"

namespace slime {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostSettingsBytes = size_t{1} << 20;

// False if there is no such file.
bool hasSettingsFile(const fs::path& file) {
    std::error_code error;
    if (!fs::is_regular_file(file, error)) return false;
    if (fs::file_size(file, error) > kMostSettingsBytes)
        fail("{} has more than {} MiB, which is no server's", file.string(),
             kMostSettingsBytes >> 20);
    return true;
}

// Java writes a backslash before some marks, and may write what is not ASCII as \uXXXX.
std::string unescapedProperty(std::string_view value) {
    const std::u16string units = utf16Of(value).value_or(
        std::u16string(reinterpret_cast<const u8*>(value.data()),
                       reinterpret_cast<const u8*>(value.data() + value.size())));
    std::u16string plain;
    for (size_t i = 0; i < units.size(); ++i) {
        const bool isEscaped = units[i] == '\\' && i + 1 < units.size();
        plain += units[isEscaped ? ++i : i];
        if (!isEscaped || units[i] != 'u') continue;
        const std::string digits = utf8Of(units.substr(i + 1, 4)).value_or("");
        u16 unit = 0;
        i += size_t(std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr -
                    digits.data());
        plain.back() = unit;
    }
    return utf8Of(plain).value_or("");
}

// As in Java, the last line with the key counts.
std::optional<std::string> propertyOf(const fs::path& server, std::string_view key) {
    const fs::path file = server / "server.properties";
    if (!hasSettingsFile(file)) return std::nullopt;
    LineReader lines(file.string());
    std::optional<std::string> value;
    while (const std::optional<std::string_view> line = lines.next())
        if (const size_t mark = line->find_first_of("=:");
            mark != std::string_view::npos && trimmed(line->substr(0, mark)) == key)
            value = unescapedProperty(trimmed(line->substr(mark + 1)));
    return value;
}

// A value of a YAML file, or nothing.
class YamlSetting {
public:
    static YamlSetting allOf(const fs::path& file) {
        try {
            return {file.string() + ':',
                    hasSettingsFile(file) ? YAML::Load(bytesIn(file)) : YAML::Node()};
        } catch (const std::runtime_error& error) {
            fail("cannot read {}: {}", file.string(), escapeControls(error.what()));
        }
    }

    YamlSetting operator[](const std::string& key) const {
        const bool isThere = node_.IsMap() && node_[key].IsDefined();
        return {fmt::format("{}{}{}", name_, name_.ends_with(':') ? ' ' : '.', key),
                isThere ? node_[key] : YAML::Node()};
    }

    bool isGiven() const { return node_.IsScalar() && lowerCase(node_.Scalar()) != "default"; }
    bool isTrue() const { return isGiven() && node_.as<bool>(false); }
    std::string word() const { return isGiven() ? lowerCase(node_.Scalar()) : ""; }
    const std::string& name() const { return name_; }

    // Rounded up.
    std::optional<i32> number() const {
        if (!isGiven()) return std::nullopt;
        const double value = std::ceil(node_.as<double>(NAN));
        if (value >= -0x1p31 && value < 0x1p31) return i32(value);
        fail("{} is {}, and not a number of 32 bits", name_, quote(node_.Scalar()));
    }

private:
    YamlSetting(std::string name, const YAML::Node& node) : name_(std::move(name)), node_(node) {}

    std::string name_;
    YAML::Node node_;
};

// Sections that may have the same setting. The first that does wins.
struct YamlSections {
    // Of these paths, whose keys are joined by dots.
    YamlSetting operator()(std::initializer_list<std::string_view> paths) const {
        for (const YamlSetting& section : all) {
            for (const std::string_view path : paths) {
                std::optional<YamlSetting> setting = section;
                for (const auto key : std::views::split(path, '.'))
                    setting.emplace((*setting)[std::string(key.begin(), key.end())]);
                if (setting->isGiven()) return *setting;
            }
        }
        return all.front()[""];
    }

    std::vector<YamlSetting> all;
};

void refuseOtherRule(const YamlSetting& setting, std::string_view consequence) {
    if (setting.isTrue())
        fail("this server has replaced the game's rule, so {} ({})", consequence, setting.name());
}

void readSpigot(const fs::path& server, const std::string& levelName, ServerSettings& settings) {
    if (!hasSettingsFile(server / "spigot.yml")) return;
    const YamlSetting worlds = YamlSetting::allOf(server / "spigot.yml")["world-settings"];
    const YamlSections spigot{{worlds[levelName], worlds["default"]}};
    settings.slimeSeed = spigot({"seed-slime"}).number();
    std::optional<i64> view = spigot({"view-distance"}).number();
    if (view <= 0) view = asInteger(propertyOf(server, "view-distance").value_or(""));
    const i64 range = std::min<i64>(spigot({"mob-spawn-range"}).number().value_or(kUsualSpawnRange),
                                    view.value_or(kUsualSpawnRange));
    if (range < kUsualSpawnRange) settings.spawnRange = range;
}

// Before 1.19, all of it was in paper.yml, under shorter paths.
void readPaper(const fs::path& server, const std::string& levelName, ServerSettings& settings) {
    const fs::path world = server / levelName;
    const YamlSetting early = YamlSetting::allOf(server / "paper.yml")["world-settings"];
    const YamlSections paper{
        {YamlSetting::allOf(world / "dimensions/minecraft/overworld/paper-world.yml"),
         YamlSetting::allOf(world / "paper-world.yml"),
         YamlSetting::allOf(server / "config/paper-world-defaults.yml"), early[levelName],
         early["default"]}};
    refuseOtherRule(
        paper({"entities.spawning.all-chunks-are-slime-chunks", "all-chunks-are-slime-chunks"}),
        "every chunk is a slime chunk");
    const auto despawnRange = [&](std::string_view direction) {
        const std::string hard = "entities.spawning.despawn-ranges.monster.hard";
        return paper({fmt::format("{}.{}", hard, direction), hard, "despawn-ranges.monster.hard",
                      "despawn-ranges.hard"})
            .number();
    };
    if (paper({"entities.spawning.despawn-range-shape"}).word() == "cylinder")
        settings.notes.emplace_back(
            "the server's despawn range is a cylinder, and only the ellipsoid inside it counts "
            "here");
    settings.range = despawnRange("horizontal");
    settings.uprightRange = despawnRange("vertical");
    if (const std::optional<i64> limit =
            paper({"entities.spawning.slime-spawn-height.slime-chunk.maximum"}).number())
        settings.highestFloor = *limit - 1;
}

}  // namespace

bool isServerFolder(const fs::path& folder) {
    return hasSettingsFile(folder / "server.properties");
}

std::string levelNameOf(const fs::path& server) {
    const std::string name = propertyOf(server, "level-name").value_or("");
    return name.empty() ? "world" : name;
}

ServerSettings readServerSettings(const fs::path& server, const std::string& levelName) {
    refuseOtherRule(
        YamlSetting::allOf(server / "config/leaf-global.yml")["misc"]["secure-seed"]["enabled"],
        "the seed does not tell its slime chunks");
    ServerSettings settings;
    if (const i64 distance = asInteger(propertyOf(server, "simulation-distance").value_or(""))
                                 .value_or(kUsualSpawnRange);
        distance < kUsualSpawnRange)
        settings.notes.push_back(
            fmt::format("the server's simulation-distance is {}, and a farm's whole range needs {}",
                        distance, kUsualSpawnRange));
    readSpigot(server, levelName, settings);
    readPaper(server, levelName, settings);
    return settings;
}

}  // namespace slime
