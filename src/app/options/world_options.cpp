#include "app/options/world_options.h"

#include "api/earlier_runs.h"
#include "app/console.h"
#include "io/text/pasted_seed.h"

namespace slime {

std::array<Option, 3> WorldOptions::addTo(const Command& command, const std::string& help) {
    const Option pasted =
        command.value("--seed", pasted_, "S", help + ": a number, text, or a seed map's link");
    const Option text =
        command
            .value("--seed-text", text_, "T", "The same, exactly as the game's seed box takes it")
            .excludes(pasted);
    const Option save =
        command.value("--save", save_, "PATH", "The same, from the folder of a save or a server")
            .isPath();
    command.value("--minecraft", version_, "V",
                  fmt::format("The game's version (default {})", world::Version::newest().name));
    command.value("--world-type", type_, "T", "default, large-biomes or flat");
    return {pasted, text, save};
}

NamedWorld WorldOptions::parsed(const RunOptions& run) const {
    NamedWorld named;
    WorldChoice& choice = named.choice;
    if (save_) {
        const Save& save = choice.save.emplace(readSave(*save_));
        printNotes(save.notes);
        named.seed = {save.level.seed};
    }
    if (pasted_ || text_) {
        named.seed = typedSeedFor(run, choice);
        choice = choice.forSeed(named.seed->number);
    }
    if (version_) choice.version = parseVersion("--minecraft", *version_);
    if (type_) choice.type = parseWorldType("--world-type", *type_);
    return named;
}

Seed WorldOptions::typedSeedFor(const RunOptions& run, WorldChoice& choice) const {
    const std::string typed = text_.value_or(pasted_.value_or(""));
    try {
        Seed seed = typedSeed(typed);
        if (!text_ && !wasStoredForWorld(run, seed.number)) {
            const Seed meant = pastedSeed(typed);
            if (seed.text && !meant.text) {
                std::tie(choice.version, choice.type) = generatorInLink(typed);
                return {meant.number};
            }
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

std::variant<Point, Landmark> centerOption(std::string_view text, Units units) {
    if (text == "spawn") return Landmark::spawn;
    if (text == "player") return Landmark::player;
    return pointOption("--center", text, units);
}

}  // namespace slime
