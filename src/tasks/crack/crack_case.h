// What a player has brought to `crack`, and asks of it.
#pragma once

#include "io/read/observation_reader.h"
#include "io/write/result_style.h"

namespace slime {

struct CrackCase {
    ObservationFile observed;
    SlimeRule rule;
    Units units;
    ResultStyle style;
    bool findsErrors = false;
    bool hasSurvey = false;
    // In place of all seeds.
    std::optional<std::vector<u64>> candidates = {};
    // Only seeds with this hash are wanted.
    std::optional<i64> hashedSeed = {};
    // So many chunks are printed in place of the seeds.
    u64 suggestions = 0;
};

}  // namespace slime
