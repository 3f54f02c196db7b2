// All that turns stored sites into a result.
#pragma once

#include "core/block_area.h"
#include "io/journal/manifest.h"
#include "io/read/pattern_reader.h"
#include "io/write/added_columns.h"
#include "tasks/farm/farm_biomes.h"
#include "tasks/farm/ranking.h"

namespace slime {

constexpr std::string_view kUsualMask = "ring";
constexpr u32 kUsualHeight = 24;

struct FarmRules {
    ScoreBy by;
    // As parseMask takes it.
    std::string mask;
    u32 height;
    Ranking ranking;
    SlimeRule rule = SlimeRule();
    // If given, the player stands inside it. The ranking then has a block for its center.
    std::optional<BlockArea> area = {};
    Spawning spawning = {};
    // Null if every block of a slime chunk counts. It is made for these floors.
    std::shared_ptr<const FarmBiomes> biomes = nullptr;

    static FarmRules in(const Manifest& manifest);
    void addTo(Manifest& manifest) const;

    Score score() const;
    FarmRules withoutBiomes() const {
        FarmRules plain = *this;
        plain.biomes.reset();
        return plain;
    }
    i32 feetY() const { return spawning.floors.back() + i32(height); }
    // The settings that its rows carry.
    Additions additions(bool isInBlocks) const;
    // Such as "the best 10 by spawning blocks (mask ring, height 24, 16 apart)".
    std::string describe() const;
    // Such as "mask ring, height 24, range 80".
    std::string describeSettings() const;
    // Such as "at y = -63".
    std::string describeFloors() const;
    std::string_view unit() const { return by == ScoreBy::blocks ? "blocks" : "chunks"; }
};

// Such as "within 350 blocks of block 4,5, in a circle".
std::string nameOf(const BlockArea& area);

}  // namespace slime
