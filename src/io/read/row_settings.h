// What a result's row says beyond its seed and its position.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "math/integers.h"

namespace slime {

// What `farm` says of a site. Another tool's rows may have only some of it.
constexpr std::array<std::string_view, 4> kFarmColumns = {"chunks", "block_x", "block_z", "blocks"};

struct FarmFigures {
    std::optional<i64> chunks = {};
    std::optional<i64> blockX = {};
    std::optional<i64> blockZ = {};
    std::optional<i64> blocks = {};
};

// What its search was given in place of a default, as it is written.
struct RowSettings {
    using Text = std::optional<std::string>;

    Text slimeSeed = {};
    Text mask = {};
    Text height = {};
    Text minecraft = {};
    Text worldType = {};
    Text floors = {};
    Text ground = {};
    Text range = {};
    Text spawnRange = {};
    // It says so in place of a seed.
    bool isBedrock = false;

    auto operator<=>(const RowSettings&) const = default;
};

struct SettingColumn {
    std::string_view name;
    RowSettings::Text RowSettings::* member;
};

constexpr std::array<SettingColumn, 9> kSettingColumns = {{
    {"slime_seed", &RowSettings::slimeSeed},
    {"mask", &RowSettings::mask},
    {"height", &RowSettings::height},
    {"minecraft", &RowSettings::minecraft},
    {"world_type", &RowSettings::worldType},
    {"floors", &RowSettings::floors},
    {"ground", &RowSettings::ground},
    {"range", &RowSettings::range},
    {"spawn_range", &RowSettings::spawnRange},
}};

}  // namespace slime
