// The blocks that biomes take from a farm's floors, in any world of one kind.
#pragma once

#include "farm_reference.h"
#include "run/observer.h"
#include "save/regions.h"
#include "world/ground.h"

namespace slime {

// Sites overlap, and each is scored more than once, so it keeps what it has found. It serves any
// thread.
class FarmBiomes {
public:
    // `regions` may be null. If not, only the seed of their save may be asked about.
    FarmBiomes(world::Generator generator, std::vector<i32> floors,
               std::shared_ptr<const Regions> regions)
        : generator_(std::move(generator)),
          floors_(std::move(floors)),
          regions_(std::move(regions)) {}

    const world::Generator& generator() const { return generator_; }
    const Regions* regions() const { return regions_.get(); }
    bool mayLoseBlocks() const { return generator_.canBeComputed() || regions_; }
    // Such as "the biomes of a default world of Minecraft 1.21.4".
    std::string describe() const;
    // If some chunks of the save could not be read so far.
    void noteDamage(Observer& observer) const {
        if (const auto text = regions_ ? regions_->damageNote() : std::nullopt)
            observer.note(*text);
    }

    world::Ground groundOf(u64 seed) const { return {seed, generator_, regions_}; }
    // It must not outlive this.
    reference::World worldOf(u64 seed) const;

private:
    reference::LostBlocks lostIn(u64 seed, Position chunk,
                                 std::optional<world::Ground>& ground) const;

    world::Generator generator_;
    std::vector<i32> floors_;
    std::shared_ptr<const Regions> regions_;
    mutable std::mutex mutex_;
    mutable std::map<std::tuple<u64, i32, i32>, reference::LostBlocks> kept_;
    mutable size_t keptFloors_ = 0;
};

}  // namespace slime
