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
constexpr std::array<std::string_view, 3> kSettingColumns = {"slime_seed", "mask", "height"};

struct RowSettings {
    std::optional<std::string> slimeSeed = {};
    std::optional<std::string> mask = {};
    std::optional<std::string> height = {};

    auto operator<=>(const RowSettings&) const = default;
};

}  // namespace slime
