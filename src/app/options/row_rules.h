// The rules that a result's row was made with: as the options say, or else as its own columns do.
#pragma once

#include "app/options/farm_options.h"

namespace slime {

SlimeRule ruleOfRow(const RowSettings& row, CommonOptions common, const WorldChoice& choice);

// A row that names no version was scored without biomes, unless an option names one.
FarmRules farmRulesOfRow(const RowSettings& row, const CommonOptions& common, ScoreOptions score,
                         WorldChoice choice);

}  // namespace slime
