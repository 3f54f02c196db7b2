// All that turns stored sites into a result.
#pragma once

#include "core/block_area.h"
#include "io/journal/manifest.h"
#include "io/read/pattern_reader.h"
#include "io/write/added_columns.h"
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

    static FarmRules in(const Manifest& manifest);
    void addTo(Manifest& manifest) const;

    Score score() const;
    // The settings that its rows carry.
    Additions additions() const;
    // Such as "the best 10 by spawning blocks (mask ring, height 24, 16 apart)".
    std::string describe() const;
    std::string_view unit() const { return by == ScoreBy::blocks ? "blocks" : "chunks"; }
};

// Such as "within 350 blocks of block 4,5, in a circle".
std::string nameOf(const BlockArea& area);

}  // namespace slime
