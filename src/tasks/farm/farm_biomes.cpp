#include "tasks/farm/farm_biomes.h"

#include <fmt/format.h>

namespace slime {

std::string FarmBiomes::describe() const {
    const std::string kind =
        fmt::format("a {} world of Minecraft {}", generator_.typeName(), generator_.version.name);
    if (generator_.hasOneBiome()) return "the one biome of " + kind;
    if (generator_.canBeComputed())
        return fmt::format("the biomes of {}{}", kind, regions_ ? ", or those of its save" : "");
    return fmt::format("{}, since those of {} cannot be computed",
                       regions_ ? "only the biomes that the save has" : "no biomes", kind);
}

reference::World FarmBiomes::worldOf(u64 seed) const {
    if (!mayLoseBlocks()) return seed;
    return {seed,
            [this, seed, ground = std::optional<world::Ground>()](reference::Chunk chunk) mutable {
                return lostIn(seed, {chunk.x, chunk.z}, ground);
            }};
}

reference::LostBlocks FarmBiomes::lostIn(u64 seed, Position chunk,
                                         std::optional<world::Ground>& ground) const {
    // About 100 MB.
    constexpr size_t kMostKeptFloors = 1 << 20;
    const std::tuple key(seed, chunk.x, chunk.z);
    std::unique_lock lock(mutex_);
    if (const auto known = kept_.find(key); known != kept_.end()) return known->second;
    lock.unlock();

    if (!ground) ground = groundOf(seed);
    reference::LostBlocks lost;
    for (const world::FloorBiomes& floor : ground->floorsOf(chunk, floors_))
        lost.push_back(floor.lost());
    if (std::ranges::all_of(lost, &world::BlockBits::none)) lost.clear();

    lock.lock();
    keptFloors_ += std::max<size_t>(lost.size(), 1);
    if (keptFloors_ > kMostKeptFloors) {
        kept_.clear();
        keptFloors_ = 0;
    }
    return kept_.try_emplace(key, lost).first->second;
}

}  // namespace slime
