// A save's region files, each of which holds up to 32 x 32 chunks.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>

#include "world/stored_ground.h"

namespace slime {

// Nothing if the file has no biomes for it. Throws Damaged.
std::optional<world::StoredChunk> readStoredChunk(const std::filesystem::path& region,
                                                  Position chunk);

// A chunk that cannot be read counts as one that is not there.
class Regions final : public world::StoredGround {
public:
    explicit Regions(std::filesystem::path folder) : folder_(std::move(folder)) {}

    const std::filesystem::path& folder() const { return folder_; }

    // These throw if the folder cannot be listed.
    bool isEmpty() const { return files().empty(); }
    std::shared_ptr<const world::StoredChunk> chunkAt(Position chunk) const override;

    // Of the chunks that could not be read so far, if there were any.
    std::optional<std::string> damageNote() const;

private:
    using Key = std::pair<i32, i32>;

    const std::set<std::string>& files() const;

    std::filesystem::path folder_;
    mutable std::optional<std::set<std::string>> files_;
    mutable std::mutex mutex_;
    mutable std::map<Key, std::shared_ptr<const world::StoredChunk>> kept_;
    mutable std::set<Key> unreadable_;
    mutable std::string firstDamage_;
};

}  // namespace slime
