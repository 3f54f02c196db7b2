// findSaves() of save.h.
#include <algorithm>
#include <set>
#include <span>

#include "save/save.h"

namespace slime {
namespace {

namespace fs = std::filesystem;

// Folders that have a `saves`. A * stands for each instance of a launcher.
constexpr std::array kGameFoldersAtHome = {
    ".minecraft",
    ".var/app/com.mojang.Minecraft/.minecraft",
    ".var/app/com.mojang.Minecraft/data/minecraft",
    ".local/share/PrismLauncher/instances/*/*",
    ".var/app/org.prismlauncher.PrismLauncher/data/PrismLauncher/instances/*/*",
    ".local/share/ModrinthApp/profiles/*",
    "curseforge/minecraft/Instances/*",
};
constexpr std::array kGameFoldersInAppData = {
    ".minecraft",
    "PrismLauncher/instances/*/*",
    "ModrinthApp/profiles/*",
};

std::vector<fs::path> pathsMatching(const fs::path& start, const fs::path& pattern) {
    std::vector<fs::path> paths = {start};
    for (const fs::path& part : pattern) {
        std::vector<fs::path> longer;
        for (const fs::path& path : paths) {
            std::error_code absent;
            if (part != "*")
                longer.push_back(path / part);
            else
                for (const fs::directory_entry& entry : fs::directory_iterator(path, absent))
                    longer.push_back(entry.path());
        }
        paths = std::move(longer);
    }
    return paths;
}

}  // namespace

std::vector<fs::path> findSaves(const UserFolders& user) {
    // Launchers may share their saves by links.
    std::set<std::pair<fs::file_time_type, fs::path>, std::greater<>> byTime;
    const auto lookIn = [&](const fs::path& start, std::span<const char* const> folders) {
        for (const fs::path folder : start.empty() ? folders.first(0) : folders) {
            for (const fs::path& save : pathsMatching(start, folder / "saves/*")) {
                std::error_code absent;
                const fs::file_time_type time = fs::last_write_time(save / "level.dat", absent);
                if (!absent) byTime.emplace(time, fs::canonical(save, absent));
            }
        }
    };
    lookIn(user.home, kGameFoldersAtHome);
    lookIn(user.appData, kGameFoldersInAppData);
    std::vector<fs::path> saves(byTime.size());
    std::ranges::transform(byTime, saves.begin(), [](const auto& entry) { return entry.second; });
    return saves;
}

}  // namespace slime
