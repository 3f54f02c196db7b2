// All that turns stored sites into a result.
#pragma once

#include "io/journal/manifest.h"
#include "io/read/pattern_reader.h"
#include "tasks/farm/ranking.h"

namespace slime {

struct FarmRules {
    ScoreBy by;
    // As parseMask takes it.
    std::string mask;
    u32 height;
    Ranking ranking;
    SlimeRule rule = SlimeRule();

    static FarmRules in(const Manifest& manifest);
    void addTo(Manifest& manifest) const;

    Score score() const;
    // Such as "the best 10 by spawning blocks (mask ring, height 24, 16 apart)".
    std::string describe() const;
    std::string_view unit() const { return by == ScoreBy::blocks ? "blocks" : "chunks"; }
};

}  // namespace slime
