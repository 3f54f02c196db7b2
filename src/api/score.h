// From a score as it was asked to the rules that it stands for.
#pragma once

#include "api/requests.h"

namespace slime {

// What the score leaves open comes from the world's save, or else is the game's own.
FarmRules rulesOf(const FarmScore& score, const WorldChoice& choice, const Ranking& ranking,
                  SlimeRule rule);

// Null unless the world has stored ground whose biomes count.
std::shared_ptr<const Regions> regionsOf(const WorldChoice& choice);

// Throws if the save's one biome has no slimes.
void requireBiomeWithSlimes(const WorldChoice& choice);

// Says where the save leaves doubt whether computed biomes are its own.
void noteDataPacks(const WorldChoice& choice, Observer& observer);

}  // namespace slime
