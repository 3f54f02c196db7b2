// The rules that a result's row was made with: as the options say, or else as its own columns do.
#pragma once

#include "api/checks.h"
#include "app/options/farm_options.h"

namespace slime {

inline SlimeRule ruleOfRow(const RowSettings& row, CommonOptions common) {
    if (!common.slimeSeed) common.slimeSeed = row.slimeSeed;
    return common.rule();
}

inline FarmRules farmRulesOfRow(const RowSettings& row, const CommonOptions& common,
                                ScoreOptions score) {
    if (!score.mask) score.mask = row.mask;
    if (!score.height) score.height = row.height;
    return rulesOf(score.parsed(), {}, ruleOfRow(row, common));
}

}  // namespace slime
