// What a player has brought to `crack`, and asks of it.
#pragma once

#include "io/read/observation_reader.h"

namespace slime {

struct CrackCase {
    ObservationFile observed;
    SlimeRule rule;
    Units units;
    bool fullSeeds = false;
    bool findsErrors = false;
    bool hasSurvey = false;
    // In place of all seeds.
    std::optional<std::vector<u64>> candidates = {};
    // Only seeds with this hash are wanted.
    std::optional<i64> hashedSeed = {};
    // So many chunks are listed in place of the seeds.
    u64 suggestions = 0;
    // Also of a long list, a note says what each seed rejects.
    bool namesEveryRejection = false;
    // If given, the seeds that are sought are this world's slime seeds.
    std::optional<i64> world = {};

    std::string_view noun() const { return world ? "slime seed" : "seed"; }
    // Of all 48-bit seeds, the share that there are of those.
    double share() const { return world ? 0x1p-16 : 1; }
};

}  // namespace slime
