#include "app/options/solve_options.h"

#include "app/options/common_grammar.h"

namespace slime {

void SolveOptions::addTo(const Command& command) {
    area.addTo(command);
    command.under(kAreaHeading)
        .value("--nearest", nearest_, "N",
               "Only the N matching positions nearest to the center; alone, in the whole world");
    addWorldOptions(command.under("In known worlds, and not over all seeds"));
    addPatternOptions(command, common);
    command.flag("--rotate", rotate_, "Also the pattern's quarter turns");
    command.flag("--mirror", mirror_, "Also each form flipped east to west");
    addRuleOption(command, common);
    addReaderOptions(command, common);
    const Command results = command.under("Results");
    addResultOptions(results, result);
    results.flag("--count", counts_,
                 "Only how many: at each position, or with a seed in each world");
    results.value("--limit", limit_, "N", "Stop after N matches").isFor(Use::oneRun);
    run.addTo(command);
    addDeviceOptions(command, common);
}

SearchRequest SolveOptions::question() const {
    SolveRequest request{.rotate = rotate_,
                         .mirror = mirror_,
                         .counts = counts_,
                         .nearest = numberOption("--nearest", nearest_),
                         .limit = numberOption("--limit", limit_)};
    if (common.namesPattern()) request.pattern = common.drawnPattern(run.parsed());
    if (mayListSeeds(result.parsedFormat()) && !counts_) request.mostHeld = kMaxHeldSeeds;
    return request;
}

}  // namespace slime
