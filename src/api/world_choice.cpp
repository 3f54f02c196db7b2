#include "api/world_choice.h"

#include "io/text/line_reader.h"
#include "io/text/messages.h"
#include "io/text/unicode.h"
#include "world/spawn.h"

namespace slime {

world::Generator WorldChoice::generator() const {
    const world::Generator usual = save ? save->level.generator : world::Generator();
    return {version.value_or(usual.version), type.value_or(usual.type)};
}

SlimeRule WorldChoice::usualRule() const {
    if (edition == Edition::bedrock) return SlimeRule::bedrock();
    return SlimeRule(save ? save->server.slimeSeed.value_or(kUsualSlimeSeed) : kUsualSlimeSeed);
}

std::optional<Block> WorldChoice::spawnOf(u64 seed) const {
    if (save && save->level.spawn) return save->level.spawn;
    return edition == Edition::java ? world::spawnOf(seed, generator()) : std::nullopt;
}

Block WorldChoice::blockOf(Landmark landmark, u64 seed, Observer& observer) const {
    if (edition == Edition::bedrock && (landmark == Landmark::player || !spawnOf(seed)))
        fail(
            "in Bedrock edition, only a save's spawn is known: give the block with --center X,Z "
            "--blocks");
    if (landmark == Landmark::player) {
        if (!save) fail("--center player needs the save: give it with --save PATH");
        const std::optional<Block> player = save->level.player;
        if (!player)
            fail(
                "the save has no single player in the overworld of this seed: give the block with "
                "--center X,Z --blocks");
        observer.say("The player is at block {},{}.", player->x, player->z);
        return *player;
    }
    const std::optional<Block> spawn = spawnOf(seed);
    if (!spawn)
        fail(
            "the spawn of a {} world of Minecraft {} cannot be computed: give its --save, or "
            "--center X,Z",
            generator().typeName(), generator().version.name);
    observer.say("The spawn is {} block {},{}.", save && save->level.spawn ? "at" : "near",
                 spawn->x, spawn->z);
    return *spawn;
}

WorldChoice WorldChoice::forSeed(i64 seed) const {
    WorldChoice choice = *this;
    if (!choice.save || choice.save->level.seed == seed) return choice;
    choice.save->level.spawn.reset();
    choice.save->level.player.reset();
    choice.save->regions.reset();
    return choice;
}

world::Version parseVersion(std::string_view name, std::string_view text) {
    if (std::optional<world::Version> version = world::Version::named(trimmed(text)))
        return *std::move(version);
    fail("{} takes a release of Java edition, such as 1.21.4 or {}, not {}", name,
         world::Version::newest().name, quote(text));
}

world::WorldType parseWorldType(std::string_view name, std::string_view text) {
    if (const auto type = world::worldTypeNamed(lowerCase(trimmed(text)))) return *type;
    fail("{} is default, large-biomes or flat, not {}", name, quote(text));
}

}  // namespace slime
