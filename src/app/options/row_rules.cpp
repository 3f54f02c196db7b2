#include "app/options/row_rules.h"

#include "api/score.h"
#include "io/text/messages.h"

namespace slime {

SlimeRule ruleOfRow(const RowSettings& row, CommonOptions common, const WorldChoice& choice) {
    if (row.isBedrock) return common.rule({.edition = Edition::bedrock});
    if (!common.slimeSeed) common.slimeSeed = row.slimeSeed;
    return common.rule(choice);
}

FarmRules farmRulesOfRow(const RowSettings& row, const CommonOptions& common, ScoreOptions score,
                         WorldChoice choice) {
    if (!score.mask) score.mask = row.mask;
    if (!score.height) score.height = row.height;
    if (!score.floors) score.floors = row.floors;
    if (!score.range) score.range = row.range;
    if (!score.spawnRange) score.spawnRange = row.spawnRange;
    if (!choice.version && row.minecraft == "1.2")
        fail(
            "the column minecraft has 1.2, which a spreadsheet makes of 1.20: give it with "
            "--minecraft");
    if (!choice.version && !row.minecraft && row.worldType)
        fail("a row has a world_type, but no version under minecraft: give it with --minecraft");
    score.noBiomes |= !row.minecraft && !choice.version && !choice.type;
    if (!choice.version && row.minecraft)
        choice.version = parseVersion("the column minecraft", *row.minecraft);
    if (!choice.type && row.worldType)
        choice.type = parseWorldType("the column world_type", *row.worldType);
    if (row.ground && !score.noBiomes && !choice.save)
        fail("the rows were scored with the ground of a save: give it with --save PATH");
    // Such a row names every setting that was not the game's own.
    if (row.minecraft && choice.save) choice.save->server = {};
    return rulesOf(score.parsed(), choice, {}, ruleOfRow(row, common, choice));
}

}  // namespace slime
