#include "app/options/seed_option.h"

#include "api/earlier_runs.h"
#include "app/console.h"
#include "io/text/pasted_seed.h"

namespace slime {

std::array<Option, 2> SeedOption::addTo(const Command& command, const std::string& help) {
    const Option pasted =
        command.value("--seed", pasted_, "S", help + ": a number, text, or a seed map's link");
    return {pasted, command
                        .value("--seed-text", text_, "T",
                               "The same, exactly as the game's seed box takes it")
                        .excludes(pasted)};
}

Seed SeedOption::parsed(const RunOptions& run) const {
    const std::string typed = text_.value_or(pasted_.value_or(""));
    try {
        Seed seed = typedSeed(typed);
        if (!text_ && !wasStoredForWorld(run, seed.number)) {
            const Seed meant = pastedSeed(typed);
            if (seed.text && !meant.text) return {meant.number};
        }
        if (seed.text) note("Note: {}.", seed.explained());
        printNotes(otherReadingsOf(typed));
        return seed;
    } catch (const BadText& error) {
        if (text_ || trimmed(typed).empty())
            fail("{}: {}", text_ ? "--seed-text" : "--seed", error.what());
        fail("--seed: {}. If that is what the world was made from, give it with --seed-text",
             error.what());
    }
}

}  // namespace slime
