#include "save/regions.h"

#include "io/text/messages.h"
#include "save/chunk_biomes.h"
#include "save/packed.h"

namespace slime {
namespace {

namespace fs = std::filesystem;

std::string unpackedChunk(u8 kind, std::string_view packed) {
    constexpr u8 kGzip = 1;
    constexpr u8 kZlib = 2;
    constexpr u8 kPlain = 3;
    constexpr u8 kLz4 = 4;
    if (kind == kGzip || kind == kZlib) return inflated(packed);
    if (kind == kLz4) return fromLz4Blocks(packed);
    if (kind != kPlain) fail<Damaged>("it is packed in the unknown way {}", kind);
    return std::string(packed);
}

}  // namespace

std::optional<world::StoredChunk> readStoredChunk(const fs::path& region, Position chunk) {
    constexpr size_t kSectorBytes = 4096;
    constexpr u8 kInFileOfItsOwn = 128;
    const u64 entry = numberIn(bytesIn(region, 4 * u64((chunk.x & 31) + 32 * (chunk.z & 31)), 4));
    if (entry == 0) return std::nullopt;
    if (entry >> 8 < 2) throw Damaged("it lies in the file's header");
    const std::string sectors =
        bytesIn(region, (entry >> 8) * kSectorBytes, entry % 256 * kSectorBytes);
    const u64 length = numberIn(std::string_view(sectors).substr(0, 4));
    if (length == 0 || length + 4 > sectors.size()) throw Damaged("it is cut short");
    const auto kind = u8(sectors[4]);
    const std::string bytes = unpackedChunk(
        kind % kInFileOfItsOwn,
        kind < kInFileOfItsOwn
            ? sectors.substr(5, length - 1)
            : bytesIn(region.parent_path() / fmt::format("c.{}.{}.mcc", chunk.x, chunk.z)));
    return biomesOfChunk(Tag::rootOf(bytes), chunk);
}

const std::set<std::string>& Regions::files() const {
    const std::scoped_lock lock(mutex_);
    if (files_) return *files_;
    std::error_code error;
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error))
        if (entry.path().extension() == ".mca") names.insert(entry.path().filename().string());
    if (error)
        throw std::system_error(error, "cannot read the save's ground in " + folder_.string());
    return files_.emplace(std::move(names));
}

std::shared_ptr<const world::StoredChunk> Regions::chunkAt(Position chunk) const {
    constexpr size_t kMostKept = 100'000;
    const std::string name = fmt::format("r.{}.{}.mca", chunk.x >> 5, chunk.z >> 5);
    if (!files().contains(name)) return nullptr;
    const Key key{chunk.x, chunk.z};
    std::unique_lock lock(mutex_);
    if (const auto known = kept_.find(key); known != kept_.end()) return known->second;
    lock.unlock();

    std::shared_ptr<const world::StoredChunk> found;
    std::string damage;
    // The game may move a chunk between our reading the header and its sectors.
    for (int attempt = 0; attempt < 2 && (attempt == 0 || !damage.empty()); ++attempt) {
        try {
            damage.clear();
            if (std::optional<world::StoredChunk> read = readStoredChunk(folder_ / name, chunk))
                found = std::make_shared<const world::StoredChunk>(*std::move(read));
        } catch (const Damaged& error) {
            damage = fmt::format("{},{} in {}: {}", chunk.x, chunk.z, name, error.what());
        }
    }

    lock.lock();
    if (!damage.empty() && unreadable_.insert(key).second && unreadable_.size() == 1)
        firstDamage_ = damage;
    if (kept_.size() == kMostKept) kept_.clear();
    return kept_.try_emplace(key, std::move(found)).first->second;
}

std::optional<std::string> Regions::damageNote() const {
    const std::scoped_lock lock(mutex_);
    if (unreadable_.empty()) return std::nullopt;
    return fmt::format(
        "Note: {} of the save could not be read, and counted as new ground (chunk {}).",
        counted(unreadable_.size(), "chunk", "chunks"), firstDamage_);
}

}  // namespace slime
