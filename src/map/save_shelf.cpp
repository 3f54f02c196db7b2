#include "map/save_shelf.h"

#include "io/journal/checksum.h"
#include "io/text/messages.h"
#include "save/nbt.h"

namespace slime::map {
namespace {

// The same in every run, so that an address stays good.
std::string idOf(std::string_view text) { return fmt::format("{:016x}", checksumOf(text)); }

}  // namespace

std::string SaveShelf::addFromDisk(const std::filesystem::path& path) {
    Entry entry{readSave(path), path};
    const std::scoped_lock lock(mutex_);
    return entries_.insert_or_assign(idOf(path.string()), std::move(entry)).first->first;
}

std::string SaveShelf::addGiven(const std::filesystem::path& path) {
    return addFromDisk(given_.emplace_back(std::filesystem::absolute(path)));
}

std::string SaveShelf::addDropped(std::string_view levelDat, std::string_view settingsDat) {
    constexpr size_t kMostDropped = 64;
    Entry entry;
    try {
        entry.save.level = levelOf(levelDat, [&](const std::string& path) {
            if (!path.ends_with("world_gen_settings.dat") || settingsDat.empty())
                throw Damaged("its seed is in a second file, so drop the save's whole folder");
            return std::string(settingsDat);
        });
    } catch (const Damaged& error) {
        fail("cannot read level.dat: {}", error.what());
    }
    std::string id = idOf(std::string(levelDat).append(settingsDat));
    const std::scoped_lock lock(mutex_);
    if (entries_.try_emplace(id, std::move(entry)).second) dropped_.push_back(id);
    if (dropped_.size() > kMostDropped) {
        entries_.erase(dropped_.front());
        dropped_.erase(dropped_.begin());
    }
    return id;
}

Json SaveShelf::list() {
    std::vector<std::filesystem::path> paths = given_;
    for (const std::filesystem::path& found : findSaves(user_))
        if (std::ranges::count(given_, found) == 0) paths.push_back(found);
    Json saves = Json::array();
    for (const std::filesystem::path& path : paths) {
        Json json = {{"id", idOf(path.string())},
                     {"name", path.filename().string()},
                     {"path", path.string()}};
        try {
            const Level level = at(addFromDisk(path), false).save.level;
            if (!level.name.empty()) json["name"] = level.name;
            json["minecraft"] = level.namesVersion ? level.generator.version.name : "";
            if (level.edition == Edition::bedrock) json["minecraft"] = "Bedrock";
        } catch (const std::runtime_error& error) {
            json["error"] = error.what();
        }
        saves.push_back(std::move(json));
    }
    return saves;
}

SaveShelf::Entry SaveShelf::at(const std::string& id, bool isReadAgain) {
    std::unique_lock lock(mutex_);
    const auto found = entries_.find(id);
    if (found == entries_.end()) fail("--save: that save is no longer known, so choose it again");
    Entry entry = found->second;
    lock.unlock();
    if (!isReadAgain || entry.path.empty()) return entry;
    const std::string same = addFromDisk(entry.path);
    lock.lock();
    return entries_.at(same);
}

}  // namespace slime::map
